import { pipeline, Readable } from 'node:stream';
import type { ReadableStream } from 'node:stream/web';
import { createGzip } from 'node:zlib';
import { toWebStream } from '@/lib/infra/async/byte-streams';
import type { Context } from './context';
import { acceptsGzip } from './request-fields';

/** Each stream holds the state of zlib for as long as its reader takes. */
function takeStream({ services, client, outgoing }: Context): boolean {
  if (!outgoing || outgoing.closed) return false;
  try {
    outgoing.once('close', services.budgets.gzipStreams.take(client.address));
    return true;
  } catch {
    return false;
  }
}

/** Gzips a reply as it is sent, if the client takes that and there is room. Under Next, Next does it. */
export function compress(context: Context, response: Response): Response {
  const { request, canSendGzip } = context;
  if (!canSendGzip || request.method === 'HEAD') return response;
  if (!acceptsGzip(request.headers.get('accept-encoding'))) return response;
  const { body, status, headers } = response;
  if (!body || !takeStream(context)) return response;
  // A failure destroys both streams, and so reaches whoever reads the result.
  const gzipped = pipeline(Readable.fromWeb(body as ReadableStream), createGzip(), () => {});
  return new Response(toWebStream(gzipped), {
    status,
    headers: { ...Object.fromEntries(headers), 'Content-Encoding': 'gzip' },
  });
}
