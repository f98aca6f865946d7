// Nearly every request is for the bytes or the page of a paste that someone has just read. Its reply
// is then ready in the hot cache, and is sent from here with no Request, Response or promise.
import type { IncomingMessage, ServerResponse } from 'node:http';
import { takeRead } from '@/lib/callers/limits';
import { hostRole } from '@/lib/http/hosts';
import { audienceHeaders, preparedName } from '@/lib/http/paste-headers';
import { acceptsGzip } from '@/lib/http/request-fields';
import { wantsBytes } from '@/lib/http/wants-bytes';
import { refusalOf } from '@/lib/pastes/access';
import { cacheSeconds } from '@/lib/pastes/cache-policy';
import type { Services } from '@/lib/services';
import type { Reception } from './reception';

const RAW = /^\/raw\/([A-Za-z0-9]+)$/;
const PAGE = /^\/([A-Za-z0-9]+)(?:\.[\w+-]*)?(?:\?|$)/;

/** Which paste a request is for, if it asks for nothing but the usual reply. */
function usualRead({ config }: Services, { method, url = '', headers }: IncomingMessage) {
  if (method !== 'GET') return null;
  const host = hostRole(config, headers.host);
  const raw = RAW.exec(url)?.[1];
  if (raw) {
    const isConditional = headers.range !== undefined || headers['if-none-match'] !== undefined;
    return host === 'site' || isConditional ? null : ({ want: 'raw', id: raw } as const);
  }
  const id = PAGE.exec(url)?.[1];
  if (!id || host === 'content' || 'rsc' in headers) return null;
  return wantsBytes(headers['user-agent'], headers.accept) ? null : ({ want: 'page', id } as const);
}

/** False leaves the request untouched and uncounted, and the ordinary route answers or refuses it. */
export function answerFromCache(
  services: Services,
  reception: Reception,
  request: IncomingMessage,
  response: ServerResponse,
): boolean {
  const startedAt = performance.now();
  const read = usualRead(services, request);
  if (!read) return false;
  const { id, want } = read;
  const name = preparedName(want, acceptsGzip(request.headers['accept-encoding']));
  const found = services.cache.findAtHand(id, name);
  if (!found) return false;

  const { paste, rendition } = found;
  if (
    refusalOf(services, paste, read) ||
    cacheSeconds(services.config, paste, services.now()) === 0
  )
    return false;
  const address = reception.addressOf(request);
  if (!takeRead(services, address, paste, rendition.bytes.length)) return false;
  services.abuse.fetches[want].note(id, address);

  const headers = Object.assign(
    audienceHeaders(services, paste, want === 'raw' ? 'bytes' : want),
    rendition.headers,
  );
  headers['Content-Length'] ??= String(rendition.bytes.length);
  reception.report({ method: 'GET', route: want, status: 200, ms: performance.now() - startedAt });
  response.writeHead(200, headers).end(rendition.bytes);
  return true;
}
