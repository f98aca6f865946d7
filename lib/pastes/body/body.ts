// A body is gzipped once, when it is pasted, and stored and cached in that form. An uploaded file is
// too large for that: it is stored as it is, and streamed past the cache. A live paste's is in chunks.
import { crc32 } from 'node:zlib';
import type { Paste } from '@/lib/infra/db/database';

/** The part of a row that says where its bytes lie, and how to check them. */
export type Body = Pick<Paste, 'size' | 'uploaded' | 'bodyCrc32'> & { bodyKey: string };

/** It is kept as one gzip, which is held in memory to be read and can be sent as it is. */
export function isGzipped(body: Pick<Body, 'uploaded'> & Partial<Pick<Paste, 'sealAt'>>): boolean {
  return !body.uploaded && !body.sealAt;
}

/** Of the bytes as they are stored, as the row has it. `sumSoFar` is that of the bytes before. */
export function checksumOf(stored: Uint8Array, sumSoFar = 0): number {
  return crc32(stored, sumSoFar >>> 0) | 0;
}

export const damaged = () => new Error('A stored body fails its checksum.');

export function checked(stored: Uint8Array, { bodyCrc32 }: Pick<Body, 'bodyCrc32'>): Uint8Array {
  if (checksumOf(stored) !== bodyCrc32) throw damaged();
  return stored;
}

/** Holds back the last chunk until the whole has checked out, so a damaged body is never copied whole. */
export async function* checkedStream(
  chunks: AsyncIterable<Uint8Array>,
  { bodyCrc32 }: Pick<Body, 'bodyCrc32'>,
) {
  let sum = 0;
  let held: Uint8Array | undefined;
  for await (const chunk of chunks) {
    if (held) yield held;
    sum = checksumOf(chunk, sum);
    held = chunk;
  }
  if (sum !== bodyCrc32) throw damaged();
  if (held) yield held;
}
