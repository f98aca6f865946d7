import { pipeline, Readable } from 'node:stream';
import type { ReadableStream } from 'node:stream/web';
import { createGzip } from 'node:zlib';
import { toWebStream } from '@/lib/infra/async/byte-streams';
import type { Context } from './context';
import { acceptsGzip } from './request-fields';

/** Gzips a reply as it is sent, if the client takes that. Under Next, Next does it. */
export function compress({ request, canSendGzip }: Context, response: Response): Response {
  if (!canSendGzip || request.method === 'HEAD') return response;
  if (!acceptsGzip(request.headers.get('accept-encoding'))) return response;
  const { body, status, headers } = response;
  if (!body) return response;
  // A failure destroys both streams, and so reaches whoever reads the result.
  const gzipped = pipeline(Readable.fromWeb(body as ReadableStream), createGzip(), () => {});
  return new Response(toWebStream(gzipped), {
    status,
    headers: { ...Object.fromEntries(headers), 'Content-Encoding': 'gzip' },
  });
}
