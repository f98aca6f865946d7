import { createUnzip } from 'node:zlib';
import { KIB } from '@/lib/shared/units/size';

/** Stops soon after `limit` bytes. A damaged stream gives what came before the damage. */
export async function inflate(bytes: Buffer, limit: number) {
  const stream = createUnzip({ chunkSize: 64 * KIB });
  const chunks: Buffer[] = [];
  let length = 0;
  await new Promise((resolve) => {
    stream.on('data', (chunk: Buffer) => {
      chunks.push(chunk);
      length += chunk.length;
      if (length > limit) stream.destroy();
    });
    stream.on('error', resolve).on('end', resolve).on('close', resolve).end(bytes);
  });
  stream.destroy();
  return { inflated: Buffer.concat(chunks), bytesRead: stream.bytesWritten };
}
