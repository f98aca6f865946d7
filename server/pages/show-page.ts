// Answers for the pages that are filled into a shell, under both mounts.
import type { Caller } from '@/lib/callers/caller';
import { limitRead, limitTraffic } from '@/lib/callers/limits';
import { callerOfCookie } from '@/lib/http/authenticate';
import { clientOf } from '@/lib/http/client-header';
import { personalHeaders } from '@/lib/http/page-gate';
import { newNonce, pageSecurityHeaders } from '@/lib/http/page-security';
import { audienceHeaders, preparedName } from '@/lib/http/paste-headers';
import { problemHeaders, toProblem } from '@/lib/http/problems';
import { forRequest, REQUEST_ID_HEADER } from '@/lib/http/request-id';
import { type HeaderMap, PLAIN_TEXT, UNCACHED } from '@/lib/http/responses';
import type { Services } from '@/lib/services';
import { openLink } from '@/lib/pastes/access';
import { allowsOn } from '@/lib/pastes/audience';
import { cacheSeconds } from '@/lib/pastes/cache-policy';
import { namingLatest } from '@/lib/pastes/versions/read-versions';
import { PastewellError } from '@/lib/shared/errors';
import { NO_SUCH_PAGE } from '@/lib/shared/pages/page-data';
import { parseComparePath, parsePastePath } from '@/lib/shared/paste/paste-id';
import type { PasteView } from '@/lib/shared/pages/paste-view';
import { editorSettingsOf, siteSettings, viewOf } from './load-data';
import { type Draft, loadShells } from './shells';

interface Visit {
  services: Services;
  method: string;
  pathname: string;
  headers: Pick<Headers, 'get'>;
  gzipped: boolean;
}

interface PageReply {
  status: number;
  headers: HeaderMap;
  bytes: Uint8Array;
}

/** The nonce is drawn here, once all else in the page is fixed. */
function finish({ services, gzipped }: Visit, draft: Draft, view?: PasteView) {
  const nonce = newNonce();
  const bytes = draft(nonce, gzipped);
  const headers: HeaderMap = {
    'Content-Type': 'text/html; charset=utf-8',
    'Content-Length': String(bytes.length),
    ...(gzipped && { 'Content-Encoding': 'gzip' }),
    // A script that asks for a paste's text must not get its page from the browser's cache.
    Vary: 'Accept, Accept-Encoding',
    ...pageSecurityHeaders(services.config, nonce, view && 'forMember' in view ? undefined : view),
  };
  return { bytes, headers };
}

async function pageOf(visit: Visit, view: PasteView) {
  const { config } = visit.services;
  const shells = await loadShells(config);
  return finish(visit, shells.pastePage({ view, settings: siteSettings(config) }), view);
}

async function pastePage(visit: Visit, id: string): Promise<PageReply> {
  const { services, headers, gzipped } = visit;
  let reader: Promise<Caller> | undefined;
  const open = () =>
    openLink(services, id, 'page', () => (reader ??= callerOfCookie(services, headers)));
  const paste = await open().catch(namingLatest(services, id));
  const make = async () => pageOf(visit, await viewOf(services, paste));
  const isShared = cacheSeconds(services.config, paste, services.now()) > 0;
  const { bytes, headers: kept } = await (isShared && !services.config.development
    ? services.cache.rendition(paste, preparedName('page', gzipped), make)
    : make());

  // The paste may have ended while its first lines were being read.
  const current = await open();
  const client = clientOf(headers);
  if (isShared) limitTraffic(services, client, current, bytes.length);
  // The page of a guarded paste is only a prompt.
  if (visit.method === 'GET' && allowsOn(services.config, current).openedByLink)
    services.abuse.fetches.page.note(id, client.address);
  // Next's router asks with this header for what is not HTML, so no cache may keep the answer.
  const cacheableAs = headers.get('rsc') === null ? 'page' : null;
  return {
    status: 200,
    headers: { ...kept, ...audienceHeaders(services, current, cacheableAs) },
    bytes,
  };
}

async function frontPage(visit: Visit): Promise<PageReply> {
  const { config } = visit.services;
  const caller = await callerOfCookie(visit.services, visit.headers);
  const shells = await loadShells(config);
  const { bytes, headers } = finish(visit, shells.frontPage(editorSettingsOf(config, caller)));
  return { status: 200, headers: { ...headers, ...personalHeaders(config, caller) }, bytes };
}

/** It holds nothing of either paste, so it is the same whether or not they exist. */
async function comparePage(visit: Visit): Promise<PageReply> {
  const { bytes, headers } = await pageOf(visit, { kind: 'compare' });
  return { status: 200, headers: { ...UNCACHED, ...headers, 'X-Robots-Tag': 'noindex' }, bytes };
}

async function problemPage(visit: Visit, error: unknown): Promise<PageReply> {
  const { log } = forRequest(visit.services, visit.headers.get(REQUEST_ID_HEADER));
  const problem = toProblem(error, log);
  // A flood gets a sentence, and so does everyone if the shell itself is at fault.
  const page =
    problem.code === 'rate_limited'
      ? null
      : await pageOf(visit, { kind: 'problem', problem }).catch((fault: unknown) => {
          log.error({ error: fault }, 'A page could not be made');
          return null;
        });
  return {
    status: problem.status,
    headers: { ...UNCACHED, ...(page?.headers ?? PLAIN_TEXT), ...problemHeaders(problem) },
    bytes: page?.bytes ?? Buffer.from(`${problem.detail}\n`),
  };
}

/** It never rejects: a refusal or a fault is a page too. */
export async function showPage(visit: Visit): Promise<PageReply> {
  try {
    limitRead(visit.services, clientOf(visit.headers));
    if (visit.pathname === '/') return await frontPage(visit);
    if (parseComparePath(visit.pathname)) return await comparePage(visit);
    const path = parsePastePath(visit.pathname);
    if (!path) throw new PastewellError('not_found', NO_SUCH_PAGE);
    return await pastePage(visit, path.id);
  } catch (error) {
    return problemPage(visit, error);
  }
}
