import { getServices } from '@/lib/infra/services';
import { parsePastePath } from '@/lib/shared/paste-id';
import { terminalRoute } from './handlers/raw';
import { hostRole, isTerminalClient } from './hosts';
import { newNonce, pageSecurityHeaders } from './page-security';
import { loadPastePage } from './paste-page';
import { type HeaderMap, plainText, redirectTo } from './responses';

export interface PageToRender {
  nonce: string;
  /** Left out where the page itself decides. */
  status?: number;
  headers: HeaderMap;
}

/** What happens before any page: it is answered here, or rendered with this status and headers. */
export async function gatePage(request: Request): Promise<Response | PageToRender> {
  const services = getServices();
  const { config } = services;
  const url = new URL(request.url);
  const method = request.method;

  if (method !== 'GET' && method !== 'HEAD') {
    const advice = `To make a paste, POST its text to ${config.siteUrl}/api/v1/pastes`;
    return plainText(`This address takes only GET, HEAD. ${advice}`, 405, { Allow: 'GET, HEAD' });
  }
  if (hostRole(config, request.headers.get('host')) === 'content') {
    return redirectTo(config.siteUrl, url);
  }

  const path = parsePastePath(url.pathname);
  if (path && isTerminalClient(request.headers.get('user-agent'))) {
    return terminalRoute[method](request);
  }

  const nonce = newNonce();
  const security = pageSecurityHeaders(config, nonce);
  if (!path) return { nonce, headers: { ...security, 'Cache-Control': 'no-store' } };

  // An RSC payload has the same address as the page, and a cache must not mix the two up.
  const { view, status, headers } = await loadPastePage(
    services,
    path.id,
    !request.headers.has('rsc'),
  );
  services.pageViews.set(nonce, view);
  return { nonce, status, headers: { ...security, ...headers } };
}
