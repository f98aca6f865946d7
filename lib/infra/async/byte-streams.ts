import { Readable } from 'node:stream';
import type { ByteRange } from '../blobs/blob-store';

/** A stream of bytes that holds a file or a decompressor until it ends or is destroyed. */
export type Chunks = Readable & AsyncIterable<Uint8Array>;

type Step = (chunks: AsyncIterable<Uint8Array>) => AsyncIterable<Uint8Array>;

/** Destroying the result destroys the source, even if nothing was read. */
export function through(source: Readable, step: Step): Chunks {
  const result = Readable.from(step(source), { objectMode: false });
  // Reading the source throws its error. Until then it must not go unheard, which ends the process.
  source.on('error', () => {});
  return result.once('close', () => source.destroy());
}

export async function* sliced(chunks: AsyncIterable<Uint8Array>, { start, end }: ByteRange) {
  let at = 0;
  for await (const chunk of chunks) {
    const wanted = chunk.subarray(Math.max(0, start - at), end + 1 - at);
    if (wanted.length > 0) yield wanted;
    at += chunk.length;
    if (at > end) return;
  }
}

/** Reads only as fast as it is read. */
export function toWebStream(source: Chunks): ReadableStream<Uint8Array> {
  const chunks = (source as AsyncIterable<Uint8Array>)[Symbol.asyncIterator]();
  return new ReadableStream({
    async pull(controller) {
      const next = await chunks.next();
      if (next.done) controller.close();
      else controller.enqueue(next.value);
    },
    cancel: () => void source.destroy(),
  });
}

/** Node's own `buffer` goes by way of a Blob, which costs more than reading a small body does. */
export async function collected(chunks: AsyncIterable<Uint8Array>): Promise<Buffer> {
  const all: Uint8Array[] = [];
  for await (const chunk of chunks) all.push(chunk);
  return Buffer.concat(all);
}
