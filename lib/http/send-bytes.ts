import parseRange from 'range-parser';
import { limitTraffic } from '@/lib/abuse/limits';
import type { ByteRange } from '@/lib/infra/blobs/blob-store';
import { Shed } from '@/lib/infra/breaker';
import { toWebStream } from '@/lib/infra/byte-streams';
import type { Paste } from '@/lib/infra/db/database';
import { andThen, type MaybePromise } from '@/lib/infra/maybe-promise';
import { type PlainBody, plainBody, storedBody, streamBody } from '@/lib/pastes/body';
import { KIB } from '@/lib/shared/size';
import { audienceHeaders, inertHeaders } from './paste-headers';
import { acceptsGzip } from './request-fields';
import { type HeaderMap, PLAIN_TEXT } from './responses';
import type { Context } from './route';

/** The system's own buffers take a reply of this size whole. */
const SMALL_BODY_BYTES = 64 * KIB;

/** The little that sending needs of a request, so that the front can send without making a Request. */
export interface Reading extends Pick<Context, 'services' | 'client' | 'outgoing' | 'canSendGzip'> {
  request: { method: string; headers: Pick<Headers, 'get'> };
}

function sendsGzip({ request, canSendGzip }: Reading, paste: Paste): boolean {
  return canSendGzip && !paste.uploaded && acceptsGzip(request.headers.get('accept-encoding'));
}

export interface Payload {
  body: PlainBody | string | null;
  status?: number;
  headers: HeaderMap;
}

/** Counts bytes that are about to be sent, or refuses them. */
export function meter({ services, client, request }: Reading, paste: Paste, bytes: number): void {
  if (request.method === 'HEAD') return;
  limitTraffic(services, client, paste, bytes);
  services.fetches.note(paste.id, client.address);
}

/** A slow reader keeps a large body in memory, also after the cache has let it go. */
function holdMemory({ services, outgoing }: Reading, paste: Paste): void {
  if (paste.uploaded || paste.size <= SMALL_BODY_BYTES || !outgoing || outgoing.closed) return;
  const letGo = services.downloadMemory.share(paste.id, paste.size);
  if (!letGo) throw new Shed('Too many large pastes are being sent at once.');
  outgoing.once('close', letGo);
}

/** The stored gzip as it is where the client takes it, and otherwise the plain bytes. */
export function loadPayload(context: Reading, paste: Paste): MaybePromise<Payload> {
  holdMemory(context, paste);
  if (sendsGzip(context, paste)) {
    return andThen(storedBody(context.services, paste), (body) => {
      meter(context, paste, body.length);
      return {
        body,
        headers: { 'Content-Encoding': 'gzip', 'Content-Length': String(body.length) },
      };
    });
  }
  meter(context, paste, paste.size);
  return andThen(plainBody(context.services, paste), (body) => ({
    body,
    headers: { 'Content-Length': String(paste.size) },
  }));
}

async function loadRange(context: Reading, paste: Paste, range: ByteRange): Promise<Payload> {
  const { start, end } = range;
  meter(context, paste, end - start + 1);
  holdMemory(context, paste);
  return {
    status: 206,
    body: toWebStream(await streamBody(context.services, paste, range)),
    headers: {
      'Content-Range': `bytes ${start}-${end}/${paste.size}`,
      'Content-Length': String(end - start + 1),
    },
  };
}

/** A range counts in the bytes as pasted. Several ranges, or a malformed one, get the whole. */
function rangeOf(
  { headers }: Reading['request'],
  size: number,
  tag: string,
): ByteRange | 'beyond' | null {
  const header = headers.get('range');
  if (header === null || (headers.get('if-range') ?? tag) !== tag) return null;
  const [, first = '', last = ''] = /^bytes=(\d*)-(\d*)$/.exec(header) ?? [];
  if (first + last === '' || Number(first) > Number(last || Infinity)) return null;
  // Asking for more of the end than there is means all of it.
  if (first === '' && Number(last) > size) return { start: 0, end: size - 1 };
  const ranges = parseRange(size, header);
  return typeof ranges === 'number' ? 'beyond' : (ranges[0] ?? null);
}

export function respondWith(
  { request }: Context,
  payload: Payload,
  headers: HeaderMap = {},
): Response {
  const { body } = payload;
  const isHead = request.method === 'HEAD';
  if (isHead && body instanceof ReadableStream) void body.cancel();
  return new Response(isHead ? null : (body as BodyInit), {
    status: payload.status,
    headers: Object.assign(headers, payload.headers),
  });
}

function wantsDownload({ search, searchParams }: URL): boolean {
  return search !== '' && !/^(?:false|0)$/i.test(searchParams.get('download') ?? 'false');
}

/** The answer to a GET for the bytes of a paste that `openPaste` has granted. */
export function bytesReply(
  context: Reading,
  paste: Paste,
  { cacheable, download }: { cacheable: boolean; download: boolean },
): MaybePromise<Payload> {
  const { services, request } = context;
  const tag = `"${paste.sha256?.slice(0, 32)}"`;
  const range = rangeOf(request, paste.size, tag);
  // Made at the last moment, since the time that a paste has left is part of them.
  function common(): HeaderMap {
    const headers = audienceHeaders(services, paste, cacheable ? 'bytes' : null);
    headers.ETag = !range && sendsGzip(context, paste) ? `W/${tag}` : tag;
    headers.Vary = 'Accept-Encoding';
    headers['Accept-Ranges'] = 'bytes';
    headers['Access-Control-Allow-Origin'] = '*';
    return headers;
  }

  const known = request.headers.get('if-none-match');
  if (known !== null && (known === '*' || known.includes(tag))) {
    return { status: 304, body: null, headers: common() };
  }
  if (range === 'beyond') {
    return {
      status: 416,
      body: `That range is outside the ${paste.size} bytes of this paste.\n`,
      headers: { ...PLAIN_TEXT, 'Content-Range': `bytes */${paste.size}` },
    };
  }
  return andThen(
    range ? loadRange(context, paste, range) : loadPayload(context, paste),
    ({ status, body, headers }) => ({
      status,
      body,
      headers: Object.assign(common(), inertHeaders(paste, download), headers),
    }),
  );
}

export function sendBytes(
  context: Context,
  paste: Paste,
  cacheable: boolean,
): MaybePromise<Response> {
  const reply = bytesReply(context, paste, { cacheable, download: wantsDownload(context.url) });
  return andThen(reply, (payload) => respondWith(context, payload));
}
