import parseRange from 'range-parser';
import { limitTraffic } from '@/lib/callers/limits';
import type { ByteRange } from '@/lib/infra/blobs/blob-store';
import { toWebStream } from '@/lib/infra/async/byte-streams';
import { isGzipped } from '@/lib/pastes/body/body';
import { asText, bytesInLines, lineIndexOf } from '@/lib/pastes/body/lines';
import type { Readable } from '@/lib/pastes/body/manifest';
import { gzipOf, isStreamed, type PlainBody, plainBody, streamBody } from '@/lib/pastes/body/read';
import type { LineRange } from '@/lib/shared/paste/line-range';
import { noSuchLine } from '@/lib/shared/paste/lines';
import { audienceHeaders, inertHeaders, preparedName } from './paste-headers';
import { holdBody, SMALL_BODY_BYTES } from './reply-memory';
import { acceptsGzip } from './request-fields';
import { type HeaderMap, PLAIN_TEXT } from './responses';
import type { Context } from './context';

function sendsGzip({ request, canSendGzip }: Context, paste: Readable): boolean {
  return canSendGzip && isGzipped(paste) && acceptsGzip(request.headers.get('accept-encoding'));
}

export interface Payload {
  body: PlainBody | string | null;
  status?: number;
  headers: HeaderMap;
}

/** Counts bytes that are about to be sent, or refuses them. */
export function meter(
  { services, client, request }: Context,
  paste: Readable,
  bytes: number,
): void {
  if (request.method === 'HEAD') return;
  limitTraffic(services, client, paste, bytes);
  services.abuse.fetches.raw.note(paste.id, client.address);
}

/** The stored gzip as it is where the client takes it, and otherwise the plain bytes. */
export async function loadPayload(context: Context, paste: Readable): Promise<Payload> {
  const gzipped = sendsGzip(context, paste);
  holdBody(context, paste, { streamed: !gzipped && isStreamed(paste) });
  if (gzipped) {
    const body = await gzipOf(context.services, paste);
    meter(context, paste, body.length);
    return { body, headers: { 'Content-Encoding': 'gzip', 'Content-Length': String(body.length) } };
  }
  meter(context, paste, paste.size);
  const body = await plainBody(context.services, paste);
  return { body, headers: { 'Content-Length': String(paste.size) } };
}

/** For a reply that already holds its memory. */
async function streamRange(context: Context, paste: Readable, range: ByteRange) {
  meter(context, paste, range.end - range.start + 1);
  return toWebStream(await streamBody(context.services, paste, { range }));
}

function loadRange(context: Context, paste: Readable, range: ByteRange) {
  holdBody(context, paste, { streamed: true });
  return streamRange(context, paste, range);
}

/** The bytes after the first `offset`, as a whole reply. */
export async function loadRest(
  context: Context,
  paste: Readable,
  offset: number,
): Promise<Payload> {
  if (offset === 0) return loadPayload(context, paste);
  const range = { start: offset, end: paste.size - 1 };
  const body = offset < paste.size ? await loadRange(context, paste, range) : '';
  return { body, headers: { 'Content-Length': String(paste.size - offset) } };
}

/** A range counts in the bytes as pasted. Several ranges, or a malformed one, get the whole. */
function rangeOf({ headers }: Request, size: number, tag: string): ByteRange | 'beyond' | null {
  const header = headers.get('range');
  if (header === null || (headers.get('if-range') ?? tag) !== tag) return null;
  const [, first = '', last = ''] = /^bytes=(\d*)-(\d*)$/.exec(header) ?? [];
  if (first + last === '' || Number(first) > Number(last || Infinity)) return null;
  if (size === 0) return null;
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

/** For `?download` and `?latest`, which need no value. */
export function switchedOn({ search, searchParams }: URL, name: string): boolean {
  return search !== '' && !/^(?:false|0)$/i.test(searchParams.get(name) ?? 'false');
}

const validatorsOf = (ETag: string): HeaderMap => ({
  ETag,
  Vary: 'Accept-Encoding',
  'Accept-Ranges': 'bytes',
  'Access-Control-Allow-Origin': '*',
});

function isKnown({ headers }: Request, tag: string): boolean {
  const known = headers.get('if-none-match');
  return known !== null && (known === '*' || known.includes(tag));
}

function partial({ start, end }: ByteRange, size: number, body: Payload['body']): Payload {
  const headers = {
    'Content-Range': `bytes ${start}-${end}/${size}`,
    'Content-Length': String(end - start + 1),
  };
  return { status: 206, body, headers };
}

function unsatisfiable(context: Context, sentence: string, headers: HeaderMap): Response {
  return respondWith(
    context,
    { status: 416, body: `${sentence}\n`, headers },
    { ...PLAIN_TEXT, 'Access-Control-Allow-Origin': '*' },
  );
}

const outside = (context: Context, size: number, what: string) =>
  unsatisfiable(context, `That range is outside the ${size} bytes of ${what}.`, {
    'Content-Range': `bytes */${size}`,
  });

/** The answer to a GET for the bytes of a paste that `openPaste` has granted. */
export async function sendBytes(
  context: Context,
  paste: Readable,
  cacheable: boolean,
): Promise<Response> {
  const { services, request } = context;
  const tag = `"${paste.sha256?.slice(0, 32)}"`;
  const range = rangeOf(request, paste.size, tag);
  const gzipped = !range && sendsGzip(context, paste);
  const validators = validatorsOf(gzipped ? `W/${tag}` : tag);
  // Made at the last moment, since the time that a paste has left is part of them.
  const caching = () => audienceHeaders(services, paste, cacheable ? 'bytes' : null);

  if (isKnown(request, tag))
    return respondWith(context, { status: 304, body: null, headers: validators }, caching());
  if (range === 'beyond') return outside(context, paste.size, 'this paste');

  const download = switchedOn(context.url, 'download');
  const payload = range
    ? partial(range, paste.size, await loadRange(context, paste, range))
    : await loadPayload(context, paste);
  const { body } = payload;
  const headers = Object.assign(validators, inertHeaders(paste, download), payload.headers);
  const isUsual = cacheable && !paste.part && context.url.search === '';
  if (isUsual && body instanceof Uint8Array && body.length <= SMALL_BODY_BYTES)
    services.cache.keepRendition(paste, preparedName('raw', gzipped), { bytes: body, headers });
  return respondWith(context, { ...payload, headers }, caching());
}

/**
 * The same for some of its lines, which have their own ETag, and within which a Range counts. No
 * cache may keep them: one that ignored the query would serve them as the whole paste.
 */
export async function sendLines(context: Context, paste: Readable, { from, to }: LineRange) {
  const { services, request, url } = context;
  const text = asText(paste);
  holdBody(context, text, { streamed: true });
  const index = await lineIndexOf(services, text);
  const { total } = index;
  if (from > total)
    return unsatisfiable(context, noSuchLine(from, total), { 'X-Paste-Lines': `*/${total}` });

  const lines = `${from}-${Math.min(to, total)}`;
  const tag = `"${paste.sha256?.slice(0, 32)}-L${lines}"`;
  const headers = {
    ...audienceHeaders(services, paste, null),
    ...validatorsOf(tag),
    'X-Paste-Lines': `${lines}/${total}`,
    'Access-Control-Expose-Headers': 'X-Paste-Lines',
  };
  if (isKnown(request, tag)) return respondWith(context, { status: 304, body: null, headers });

  const skipped = await bytesInLines(services, text, index, from - 1);
  const size = (await bytesInLines(services, text, index, to)) - skipped;
  const range = rangeOf(request, size, tag);
  if (range === 'beyond') return outside(context, size, 'these lines');
  const { start, end } = range ?? { start: 0, end: size - 1 };
  const body = await streamRange(context, text, { start: skipped + start, end: skipped + end });
  return respondWith(
    context,
    range ? partial(range, size, body) : { body, headers: { 'Content-Length': String(size) } },
    { ...headers, ...inertHeaders(paste, switchedOn(url, 'download')) },
  );
}
