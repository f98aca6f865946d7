import type { Paste } from '@/lib/infra/db/database';
import { andThen, type MaybePromise } from '@/lib/infra/maybe-promise';
import { type PlainBody, plainBody, storedBody } from '@/lib/pastes/body';
import { audienceHeaders, inertHeaders } from './paste-headers';
import { acceptsGzip } from './request-fields';
import type { HeaderMap } from './responses';
import type { Context } from './route';

function sendsGzip({ request, canSendGzip }: Context): boolean {
  return canSendGzip && acceptsGzip(request.headers.get('accept-encoding'));
}

export interface Payload {
  body: PlainBody;
  headers: HeaderMap;
}

/** The stored gzip as it is where the client takes it, and otherwise the plain bytes. */
export function loadPayload(context: Context, paste: Paste): MaybePromise<Payload> {
  if (sendsGzip(context)) {
    return andThen(storedBody(context.services, paste), (body) => ({
      body,
      headers: { 'Content-Encoding': 'gzip', 'Content-Length': String(body.length) },
    }));
  }
  return andThen(plainBody(context.services, paste), (body) => ({
    body,
    headers: { 'Content-Length': String(paste.size) },
  }));
}

export function respondWith({ request }: Context, payload: Payload, headers: HeaderMap): Response {
  const { body } = payload;
  const isHead = request.method === 'HEAD';
  if (isHead && body instanceof ReadableStream) void body.cancel();
  return new Response(isHead ? null : (body as BodyInit), {
    headers: Object.assign(headers, payload.headers),
  });
}

function wantsDownload({ search, searchParams }: URL): boolean {
  return search !== '' && !/^(?:false|0)$/i.test(searchParams.get('download') ?? 'false');
}

/** Answers a GET for the bytes of a paste that `openPaste` has granted. */
export function sendBytes(
  context: Context,
  paste: Paste,
  cacheable: boolean,
): MaybePromise<Response> {
  const { services, request, url } = context;
  const tag = `"${paste.sha256?.slice(0, 32)}"`;
  // Made at the last moment, since the time that a paste has left is part of them.
  const common = () =>
    Object.assign(audienceHeaders(paste, services.now(), cacheable), {
      ETag: sendsGzip(context) ? `W/${tag}` : tag,
      Vary: 'Accept-Encoding',
      'Access-Control-Allow-Origin': '*',
    });

  const known = request.headers.get('if-none-match');
  if (known !== null && (known === '*' || known.includes(tag))) {
    return new Response(null, { status: 304, headers: common() });
  }
  return andThen(loadPayload(context, paste), (payload) =>
    respondWith(context, payload, Object.assign(common(), inertHeaders(paste, wantsDownload(url)))),
  );
}
