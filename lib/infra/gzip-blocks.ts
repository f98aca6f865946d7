// A gzip can be put together from blocks that were deflated apart (RFC 1951 and 1952).
import zlib from 'node:zlib';

export const GZIP_HEADER = Buffer.from([0x1f, 0x8b, 8, 0, 0, 0, 0, 0, 0, 0xff]);
const LAST_BLOCK = Buffer.from([3, 0]);

/** Makes zlib end on a byte and not end the stream, so that any other blocks can follow. */
export const JOINABLE = { finishFlush: zlib.constants.Z_SYNC_FLUSH };

/** Starting zlib costs more than keeping this many bytes as they are. */
export const MOST_STORED_BYTES = 1024;

export function storedBlock(bytes: Uint8Array): Buffer {
  const { length } = bytes;
  return Buffer.concat([Uint8Array.of(0, length, length >> 8, ~length, ~length >> 8), bytes]);
}

/** `crc` and `size` are those of all the plain bytes. */
export function joinGzip(blocks: Uint8Array[], { crc, size }: { crc: number; size: number }) {
  const trailer = Buffer.alloc(8);
  trailer.writeUInt32LE(crc);
  trailer.writeUInt32LE(size, 4);
  return Buffer.concat([GZIP_HEADER, ...blocks, LAST_BLOCK, trailer]);
}
