import { limitRead } from '@/lib/callers/limits';
import { type Caller, hasRole } from '@/lib/callers/caller';
import type { Config } from '@/lib/infra/config/config';
import { getServices, type Services } from '@/lib/services';
import { NO_SUCH_PAGE } from '@/lib/shared/pages/page-data';
import { mayBeRoute, parsePastePath } from '@/lib/shared/paste/paste-id';
import { callerOfCookie, clearSessionCookie } from './authenticate';
import { clientOf } from './client-header';
import { hostRole, isTerminalClient } from './hosts';
import { askTable } from './next-mount';
import { newNonce, pageSecurityHeaders } from './page-security';
import { problemHeaders, toProblem } from './problems';
import { forRequest, REQUEST_ID_HEADER } from './request-id';
import { type HeaderMap, plainText } from './responses';

/** In development there is no build to read a shell from, so the server asks Next with this. */
export const SHELL_QUERY = '?shell';

export const asksForShell = (config: Config, url: URL) =>
  config.development && url.search === SHELL_QUERY;

interface PageToRender {
  /** Left out where the page itself decides. */
  status?: number;
  pageHeaders: HeaderMap;
}

interface Rewrite {
  rewriteTo: string;
}

/** Next answers 500 to escapes that it cannot decode, and only a page has any use for others. */
function hasStrayEscapes({ pathname }: URL): boolean {
  if (!pathname.includes('%')) return false;
  return /^\/(?:api|raw|signed)\/|%(?![2-7][0-9a-f])/i.test(pathname);
}

function refuseEscapes(request: Request, { pathname }: URL) {
  if (pathname.startsWith('/api/')) return askTable(request);
  return plainText(NO_SUCH_PAGE, 404);
}

/** True for the front page, a paste's page, and an address that names nothing. */
export function isShellPage(
  config: Config,
  { method, headers }: { method: string; headers: Pick<Headers, 'get'> },
  url: URL,
): boolean {
  if (method !== 'GET' && method !== 'HEAD') return false;
  if (hasStrayEscapes(url) || asksForShell(config, url)) return false;
  if (hostRole(config, headers.get('host')) === 'content') return false;
  if (parsePastePath(url.pathname)) return !isTerminalClient(headers.get('user-agent'));
  return url.pathname === '/' || !mayBeRoute(url.pathname);
}

/** Pages other than a paste's may depend on who is asking, and drop a cookie that is no use. */
export function personalHeaders(config: Config, caller: Caller | null): HeaderMap {
  const lapsed = caller?.kind === 'anonymous' && caller.lapsed;
  return {
    'Cache-Control': 'no-store',
    ...(lapsed && { 'Set-Cookie': clearSessionCookie(config) }),
  };
}

async function personalPage(services: Services, { headers }: Request, { pathname }: URL) {
  const { config } = services;
  const caller = await callerOfCookie(services, headers).catch(() => null);
  // The page refuses them itself, but cannot set its own status.
  const isRefused =
    /^\/admin(?:\/|$)/.test(pathname) && caller?.kind === 'user' && !hasRole(caller, 'moderator');
  return {
    status: isRefused ? 403 : undefined,
    pageHeaders: { ...pageSecurityHeaders(config, newNonce()), ...personalHeaders(config, caller) },
  };
}

/** Any other page is answered here, or rendered by Next with this status and these headers. */
export async function gatePage(request: Request): Promise<Response | Rewrite | PageToRender> {
  const services = forRequest(getServices(), request.headers.get(REQUEST_ID_HEADER));
  const { config } = services;
  const url = new URL(request.url);
  const method = request.method;

  if (hasStrayEscapes(url)) return refuseEscapes(request, url);
  if (method !== 'GET' && method !== 'HEAD') {
    const advice = `To make a paste, POST its text to ${config.siteUrl}/api/v1/pastes`;
    return plainText(`This address takes only GET, HEAD. ${advice}`, 405, { Allow: 'GET, HEAD' });
  }
  if (hostRole(config, request.headers.get('host')) === 'content') {
    return { rewriteTo: `/api/to-site${url.search}` };
  }
  if (parsePastePath(url.pathname)) return askTable(request);

  try {
    limitRead(services, clientOf(request.headers));
  } catch (error) {
    const problem = toProblem(error, services.log);
    return plainText(problem.detail, problem.status, problemHeaders(problem));
  }
  return personalPage(services, request, url);
}
