// Request bodies that were sent with a Content-Encoding.
import { pipeline } from 'node:stream';
import zlib from 'node:zlib';
import { errorCode } from '@/lib/infra/system-error';
import { invalidField, PastewellError } from '@/lib/shared/errors';
import { KIB } from '@/lib/shared/units/size';

export type Coding = 'gzip' | 'deflate';

const CHUNK_BYTES = 64 * KIB;
/** What a decoder holds: zlib's window, and a chunk or so on each side of it. */
export const DECODER_BYTES = 4 * CHUNK_BYTES;

/** Null for a body that is sent as it is. */
export function codingOf({ headers }: Request): Coding | null {
  const name = headers.get('content-encoding')?.toLowerCase();
  if (!name || name === 'identity') return null;
  if (name === 'gzip' || name === 'x-gzip') return 'gzip';
  if (name === 'deflate') return name;
  throw new PastewellError(
    'unsupported_encoding',
    'Content-Encoding must be gzip or deflate. Compress the body once with either, or leave the header out.',
  );
}

/** The most that `bytes` may take when compressed, which makes some data a little longer. */
export const longestEncoding = (bytes: number) => bytes + Math.ceil(bytes / 8) + CHUNK_BYTES;

function damaged(coding: Coding, fault: string): PastewellError {
  const format = coding === 'gzip' ? 'gzip' : 'deflate (zlib)';
  return invalidField(
    'body',
    `expected ${format} data, as Content-Encoding says, but ${fault}. Nothing was saved.`,
  );
}

/** It decodes only as fast as it is read, so a reader that stops at its limit stops a bomb. */
export async function* decoded(coding: Coding, encoded: AsyncIterable<Uint8Array>) {
  const options = { chunkSize: CHUNK_BYTES };
  const decoder = coding === 'gzip' ? zlib.createGunzip(options) : zlib.createInflate(options);
  let received = 0;
  async function* counted() {
    for await (const chunk of encoded) {
      received += chunk.length;
      yield chunk;
    }
  }

  try {
    // An error on either side reaches the decoder's reader.
    yield* pipeline(counted(), decoder, () => {}) as AsyncIterable<Uint8Array>;
  } catch (error) {
    const code = errorCode(error);
    if (!code?.startsWith('Z_')) throw error;
    // Some clients set the header on every request, with a body or without.
    if (received === 0) return;
    throw damaged(
      coding,
      code === 'Z_BUF_ERROR' ? 'it is cut short' : 'it is damaged or in another format',
    );
  }
  // zlib stops at the end of its stream, and would drop the rest in silence.
  if (decoder.bytesWritten < received) throw damaged(coding, 'other bytes follow its end');
}
