// A file is checked by block, so that any part of it can be sent with no wrong byte. Its sums are
// the CRC-32 so far at the end of each block, four bytes each. The last is that of the whole file.
import { KIB } from '@/lib/shared/units/size';
import { type Body, checksumOf } from './body';

/** Saved sums depend on this, so it can never change. */
export const BLOCK_BYTES = 64 * KIB;
const SUM_BYTES = 4;

type Source = AsyncIterable<Uint8Array> | Iterable<Uint8Array>;

/** The same bytes in whole blocks, and then what is left. */
export async function* inBlocks(chunks: Source): AsyncIterable<Uint8Array> {
  let parts: Uint8Array[] = [];
  let room = BLOCK_BYTES;
  for await (let chunk of chunks) {
    while (chunk.length >= room) {
      const last = chunk.subarray(0, room);
      chunk = chunk.subarray(room);
      const block = parts.length === 0 ? last : Buffer.concat([...parts, last]);
      [parts, room] = [[], BLOCK_BYTES];
      yield block;
    }
    if (chunk.length > 0) parts.push(chunk);
    room -= chunk.length;
  }
  if (parts.length > 0) yield Buffer.concat(parts);
}

export function packSums(sums: number[]): Uint8Array {
  const packed = Buffer.alloc(SUM_BYTES * sums.length);
  sums.forEach((sum, block) => packed.writeInt32BE(sum, SUM_BYTES * block));
  return packed;
}

export async function sumBlocks(chunks: Source): Promise<Uint8Array> {
  const sums: number[] = [];
  for await (const block of inBlocks(chunks)) sums.push(checksumOf(block, sums.at(-1)));
  return packSums(sums);
}

function sumAfter(sums: Uint8Array, blocks: number): number {
  if (blocks === 0) return 0;
  return new DataView(sums.buffer, sums.byteOffset, sums.length).getInt32(SUM_BYTES * (blocks - 1));
}

export const wholeSum = (sums: Uint8Array) => sumAfter(sums, sums.length / SUM_BYTES);

export function areSumsOf(sums: Uint8Array, { size, bodyCrc32 }: Body): boolean {
  return sums.length === SUM_BYTES * Math.ceil(size / BLOCK_BYTES) && wholeSum(sums) === bodyCrc32;
}

export function isSoundBlock(sums: Uint8Array, number: number, block: Uint8Array): boolean {
  return checksumOf(block, sumAfter(sums, number)) === sumAfter(sums, number + 1);
}

/** Any other body is read whole or is one block, so its row's checksum is enough. */
export function needsSums({ uploaded, size }: Pick<Body, 'uploaded' | 'size'>): boolean {
  return uploaded && size > BLOCK_BYTES;
}
