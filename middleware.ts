import path from 'node:path';
import { pathToFileURL } from 'node:url';
import { type NextRequest, NextResponse } from 'next/server';
import { type Caller, hasRole } from '@/lib/callers/caller';
import { callerOfCookie } from '@/lib/http/authenticate';
import { clientOf } from '@/lib/http/client-header';
import { hostRole } from '@/lib/http/hosts';
import { askTable } from '@/lib/http/next-mount';
import {
  asksForShell,
  hasStrayEscapes,
  isShellPage,
  namesFile,
  personalHeaders,
} from '@/lib/http/page-gate';
import { admitPage, pageRefusal } from '@/lib/http/page-refusal';
import { newNonce, pageSecurityHeaders } from '@/lib/http/page-security';
import { toProblem } from '@/lib/http/problems';
import { showRequest } from '@/lib/pastes/requests/receive';
import { getServices, type Services } from '@/lib/services';
import { parsePastePath } from '@/lib/shared/paste/paste-id';

export const config = {
  runtime: 'nodejs',
  // Pages, and paths with escapes. No upload may match: Next would silently cut its body short.
  matcher: [
    '/((?!api/.|raw/|raw\\.php$|signed/|latest/|logo/|_next/static/|documents(?:/|$)|pastewell\\.js$|new$|healthz$|readyz$|metrics$|robots\\.txt$|icon\\.svg$).*)',
    '/((?!_next/).*%.*)',
  ],
};

/**
 * Only plain `next start` comes here. It loads the built file, since this bundle cannot render
 * components, and Next gzips the page itself.
 */
async function shellPage({ method, headers }: Request, url: URL): Promise<Response> {
  const built = pathToFileURL(path.resolve(/* turbopackIgnore: true */ 'dist/pages.js')).href;
  const { showPage }: typeof import('./server/pages/show-page') = await import(
    /* turbopackIgnore: true */ built
  );
  const page = await showPage({ services: getServices(), method, url, headers, gzipped: false });
  return new Response(new Uint8Array(page.bytes), page);
}

const REQUEST_PAGE = /^\/r\/([^/]+)$/;

/** A request link is a secret, which even this site's other pages are not told. */
const SECRET_LINK = { 'Referrer-Policy': 'no-referrer', 'X-Robots-Tag': 'noindex' };

/** A page words its own refusal, but cannot set its status. */
async function statusOf(services: Services, caller: Caller | null, pathname: string) {
  if (/^\/admin(?:\/|$)/.test(pathname))
    return caller?.kind === 'user' && !hasRole(caller, 'moderator') ? 403 : undefined;
  const [, requestId] = REQUEST_PAGE.exec(pathname) ?? [];
  if (requestId === undefined) return undefined;
  return showRequest(services, requestId).then(
    () => undefined,
    (error: unknown) => toProblem(error, services.log).status,
  );
}

/** Lets Next render a page, which may depend on who is asking. */
async function personalPage(services: Services, { headers }: Request, { pathname }: URL) {
  const caller = await callerOfCookie(services, headers).catch(() => null);
  const security = pageSecurityHeaders(services.config, newNonce());
  const forwarded = new Headers(headers);
  // Next reads the nonce for its own scripts from here.
  forwarded.set('Content-Security-Policy', security['Content-Security-Policy'] ?? '');
  return NextResponse.next({
    status: await statusOf(services, caller, pathname),
    headers: {
      ...security,
      ...personalHeaders(services.config, caller),
      ...(REQUEST_PAGE.test(pathname) && SECRET_LINK),
    },
    request: { headers: forwarded },
  });
}

export async function middleware(request: NextRequest): Promise<Response> {
  const [services, url] = [getServices(), new URL(request.url)];
  const { method, headers } = request;
  if (asksForShell(services.config, url)) return NextResponse.next();
  if (isShellPage(services.config, request, url)) return shellPage(request, url);

  if (namesFile(url)) return NextResponse.next();

  const isForContent = hostRole(services.config, headers.get('host')) === 'content';
  const isForTable = hasStrayEscapes(url)
    ? url.pathname.startsWith('/api/')
    : !isForContent && (method === 'GET' || method === 'HEAD') && parsePastePath(url.pathname);
  if (isForTable) return askTable(request);
  try {
    if (!services.hasNextGate) admitPage(services, clientOf(headers), method, url);
  } catch (error) {
    const refusal = pageRefusal(services, error);
    return new Response(refusal.text, refusal);
  }
  if (isForContent) return NextResponse.rewrite(new URL(`/api/to-site${url.search}`, url));
  return personalPage(services, request, url);
}
