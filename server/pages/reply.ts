// What the replies of all the pages that are filled into a shell have in common.
import { limitTraffic } from '@/lib/callers/limits';
import { clientOf } from '@/lib/http/client-header';
import { newNonce } from '@/lib/http/page-security';
import { audienceHeaders } from '@/lib/http/paste-headers';
import { problemHeaders, toProblem } from '@/lib/http/problems';
import { forRequest, REQUEST_ID_HEADER } from '@/lib/http/request-id';
import { type HeaderMap, PLAIN_TEXT, UNCACHED } from '@/lib/http/responses';
import type { Paste } from '@/lib/infra/db/database';
import { allowsOn } from '@/lib/pastes/audience';
import { cacheSeconds } from '@/lib/pastes/cache-policy';
import type { Services } from '@/lib/services';
import type { Problem } from '@/lib/shared/api/api-types';
import type { Draft } from './shells';

export interface Visit {
  services: Services;
  method: string;
  url: URL;
  headers: Pick<Headers, 'get'>;
  gzipped: boolean;
}

export interface Page {
  headers: HeaderMap;
  bytes: Uint8Array;
}

export type PageReply = Page & { status: number };

/** The nonce is drawn here, once all else in the page is fixed. */
export function finish(
  { gzipped }: Visit,
  draft: Draft,
  secure: (nonce: string) => HeaderMap,
): Page {
  const nonce = newNonce();
  const bytes = draft(nonce, gzipped);
  const headers: HeaderMap = {
    'Content-Type': 'text/html; charset=utf-8',
    'Content-Length': String(bytes.length),
    ...(gzipped && { 'Content-Encoding': 'gzip' }),
    // A script that asks for a paste's text must not get its page from the browser's cache.
    Vary: 'Accept, Accept-Encoding',
    ...secure(nonce),
  };
  return { bytes, headers };
}

interface PastePage {
  /** Returns the active row, or throws the refusal. */
  open(): Promise<Paste>;
  make(): Promise<Page>;
  /** Its name in the hot cache. Null for a page that is not to be kept there. */
  keptAs: string | null;
}

/** For a row that `open` has just granted. */
export async function pasteReply(
  { services, method, headers }: Visit,
  paste: Paste,
  { open, make, keptAs }: PastePage,
): Promise<PageReply> {
  const isShared = cacheSeconds(services.config, paste, services.now()) > 0;
  const { bytes, headers: kept } = await (isShared && keptAs && !services.config.development
    ? services.cache.rendition(paste, keptAs, make)
    : make());

  // The paste may have ended while its first lines were being read.
  const current = await open();
  const client = clientOf(headers);
  if (isShared) limitTraffic(services, client, current, bytes.length);
  // The page of a guarded paste is only a prompt.
  if (method === 'GET' && allowsOn(services.config, current).openedByLink)
    services.abuse.fetches.page.note(paste.id, client.address);
  // Next's router asks with this header for what is not HTML, so no cache may keep the answer.
  const cacheableAs = headers.get('rsc') === null ? 'page' : null;
  return {
    status: 200,
    headers: { ...kept, ...audienceHeaders(services, current, cacheableAs) },
    bytes,
  };
}

export async function problemReply(
  visit: Visit,
  error: unknown,
  make: (problem: Problem) => Promise<Page>,
): Promise<PageReply> {
  const { log } = forRequest(visit.services, visit.headers.get(REQUEST_ID_HEADER));
  const problem = toProblem(error, log);
  // A flood gets a sentence, and so does everyone if the shell itself is at fault.
  const page =
    problem.code === 'rate_limited'
      ? null
      : await make(problem).catch((fault: unknown) => {
          log.error({ error: fault }, 'A page could not be made');
          return null;
        });
  return {
    status: problem.status,
    headers: { ...UNCACHED, ...(page?.headers ?? PLAIN_TEXT), ...problemHeaders(problem) },
    bytes: page?.bytes ?? Buffer.from(`${problem.detail}\n`),
  };
}
