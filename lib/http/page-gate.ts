import { limitRead } from '@/lib/callers/limits';
import { hasRole } from '@/lib/callers/caller';
import { getServices, type Services } from '@/lib/services';
import { parsePastePath } from '@/lib/shared/paste-id';
import { callerOfCookie, clearSessionCookie } from './authenticate';
import { clientOf } from './client-header';
import { terminalRoute } from './handlers/raw';
import { unknownApiRoute } from './handlers/unknown';
import { hostRole, isTerminalClient } from './hosts';
import { newNonce, pageSecurityHeaders } from './page-security';
import { loadPastePage } from './paste-page';
import { problemHeaders, toProblem } from './problems';
import { forRequest, REQUEST_ID_HEADER } from './request-id';
import { type HeaderMap, plainText } from './responses';

export interface PageToRender {
  nonce: string;
  pasteId?: string;
  /** Left out where the page itself decides. */
  status?: number;
  headers: HeaderMap;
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
  if (pathname.startsWith('/api/')) return unknownApiRoute.GET(request);
  return plainText('There is nothing at this address. Check that the whole link was copied.', 404);
}

/** Pages other than a paste's may depend on who is asking, and drop a cookie that is no use. */
async function personalPage(services: Services, { headers }: Request, { pathname }: URL) {
  const caller = await callerOfCookie(services, headers).catch(() => null);
  const lapsed = caller?.kind === 'anonymous' && caller.lapsed;
  // The page refuses them itself, but cannot set its own status.
  const isRefused =
    /^\/admin(?:\/|$)/.test(pathname) && caller?.kind === 'user' && !hasRole(caller, 'moderator');
  return {
    status: isRefused ? 403 : undefined,
    headers: {
      'Cache-Control': 'no-store',
      ...(lapsed && { 'Set-Cookie': clearSessionCookie(services.config) }),
    },
  };
}

/** What happens before any page: it is answered here, or rendered with this status and headers. */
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

  const path = parsePastePath(url.pathname);
  if (path && isTerminalClient(request.headers.get('user-agent'))) {
    return terminalRoute[method](request);
  }

  try {
    limitRead(services, clientOf(request.headers));
  } catch (error) {
    const problem = toProblem(error, services.log);
    return plainText(problem.detail, problem.status, problemHeaders(problem));
  }

  const nonce = newNonce();
  if (!path) {
    const { status, headers } = await personalPage(services, request, url);
    return { nonce, status, headers: { ...pageSecurityHeaders(config, nonce), ...headers } };
  }

  // An RSC payload has the same address as the page, and a cache must not mix the two up.
  const { view, status, headers } = await loadPastePage(
    services,
    path.id,
    !request.headers.has('rsc'),
  );
  services.pageViews.set(nonce, view);
  const security = pageSecurityHeaders(config, nonce, view);
  return { nonce, pasteId: path.id, status, headers: { ...security, ...headers } };
}
