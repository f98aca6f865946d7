import { streamingDecoder } from '@/lib/shared/charsets/decode-text';

/** UTF-8 keeps its byte order mark, so that it encodes back the same. */
export async function* decodeChunks(chunks: AsyncIterable<Uint8Array>, charset: string) {
  const decoder = streamingDecoder(charset, { stripBOM: charset !== 'utf-8' });
  for await (const chunk of chunks) yield decoder.write(Buffer.from(chunk));
  yield decoder.end() ?? '';
}
