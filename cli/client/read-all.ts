import { formatSize, GIB } from '@/lib/shared/units/size';
import { Failure } from '../failure';

/** The most that MAX_FILE_BYTES can be. */
export const MAX_BYTES = GIB;

export function overAnyLimit(what: string): Failure {
  return new Failure(
    `${what} is over ${formatSize(MAX_BYTES)}, which is more than any site accepts.`,
  );
}

export async function readAll(chunks: AsyncIterable<Uint8Array>, what: string) {
  const held: Uint8Array[] = [];
  let length = 0;
  for await (const chunk of chunks) {
    if ((length += chunk.length) > MAX_BYTES) throw overAnyLimit(what);
    held.push(chunk);
  }
  return Buffer.concat(held);
}
