import { decodeText } from '@/lib/shared/decode-text';

type Bytes = AsyncIterable<Uint8Array>;

/** For encodings whose characters all have one width, so that any multiple of four bytes is whole. */
async function* decodeFixedWidth(chunks: Bytes, charset: string) {
  let rest = Buffer.alloc(0);
  for await (const chunk of chunks) {
    const bytes = Buffer.concat([rest, chunk]);
    const whole = bytes.length - (bytes.length % 4);
    yield decodeText(bytes.subarray(0, whole), charset);
    rest = bytes.subarray(whole);
  }
  yield decodeText(rest, charset);
}

/** Like `decodeText`, a chunk at a time. UTF-8 keeps its mark, so that it encodes back the same. */
export async function* decodeChunks(chunks: Bytes, charset: string): AsyncIterable<string> {
  if (/^(?:utf-32|windows-1252)/.test(charset)) return yield* decodeFixedWidth(chunks, charset);
  const decoder = new TextDecoder(charset, { ignoreBOM: charset === 'utf-8' });
  for await (const chunk of chunks) yield decoder.decode(chunk, { stream: true });
  yield decoder.decode();
}
