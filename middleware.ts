import path from 'node:path';
import { pathToFileURL } from 'node:url';
import { type NextRequest, NextResponse } from 'next/server';
import { hasRole } from '@/lib/callers/caller';
import { limitRead } from '@/lib/callers/limits';
import { callerOfCookie } from '@/lib/http/authenticate';
import { clientOf } from '@/lib/http/client-header';
import { hostRole } from '@/lib/http/hosts';
import { askTable } from '@/lib/http/next-mount';
import { asksForShell, hasStrayEscapes, isShellPage, personalHeaders } from '@/lib/http/page-gate';
import { newNonce, pageSecurityHeaders } from '@/lib/http/page-security';
import { problemHeaders, toProblem } from '@/lib/http/problems';
import { forRequest, REQUEST_ID_HEADER } from '@/lib/http/request-id';
import { plainText } from '@/lib/http/responses';
import { getServices, type Services } from '@/lib/services';
import { NO_SUCH_PAGE } from '@/lib/shared/pages/page-data';
import { parsePastePath } from '@/lib/shared/paste/paste-id';

export const config = {
  runtime: 'nodejs',
  // Pages, and paths with escapes. No upload may match: Next would silently cut its body short.
  matcher: [
    '/((?!api/.|raw/|signed/|_next/static/|documents(?:/|$)|pastewell\\.js$|new$|healthz$|readyz$|metrics$|robots\\.txt$|icon\\.svg$).*)',
    '/((?!_next/).*%.*)',
  ],
};

/**
 * Only plain `next start` comes here. It loads the built file, since this bundle cannot render
 * components, and Next gzips the page itself.
 */
async function shellPage({ headers }: Request, { pathname }: URL): Promise<Response> {
  const built = pathToFileURL(path.resolve(/* turbopackIgnore: true */ 'dist/pages.js')).href;
  const { showPage }: typeof import('./server/pages/show-page') = await import(
    /* turbopackIgnore: true */ built
  );
  const page = await showPage({ services: getServices(), pathname, headers, gzipped: false });
  return new Response(new Uint8Array(page.bytes), page);
}

/** Lets Next render a page, which may depend on who is asking. */
async function personalPage(services: Services, { headers }: Request, { pathname }: URL) {
  const caller = await callerOfCookie(services, headers).catch(() => null);
  // The page refuses them itself, but cannot set its own status.
  const isRefused =
    /^\/admin(?:\/|$)/.test(pathname) && caller?.kind === 'user' && !hasRole(caller, 'moderator');
  const security = pageSecurityHeaders(services.config, newNonce());
  const forwarded = new Headers(headers);
  // Next reads the nonce for its own scripts from here.
  forwarded.set('Content-Security-Policy', security['Content-Security-Policy'] ?? '');
  return NextResponse.next({
    status: isRefused ? 403 : undefined,
    headers: { ...security, ...personalHeaders(services.config, caller) },
    request: { headers: forwarded },
  });
}

export async function middleware(request: NextRequest): Promise<Response> {
  const [services, url] = [getServices(), new URL(request.url)];
  const { method, headers } = request;
  if (asksForShell(services.config, url)) return NextResponse.next();
  if (isShellPage(services.config, request, url)) return shellPage(request, url);

  if (hasStrayEscapes(url))
    return url.pathname.startsWith('/api/') ? askTable(request) : plainText(NO_SUCH_PAGE, 404);
  if (method !== 'GET' && method !== 'HEAD') {
    const advice = `To make a paste, POST its text to ${services.config.siteUrl}/api/v1/pastes`;
    return plainText(`This address takes only GET, HEAD. ${advice}`, 405, { Allow: 'GET, HEAD' });
  }
  if (hostRole(services.config, headers.get('host')) === 'content')
    return NextResponse.rewrite(new URL(`/api/to-site${url.search}`, url));
  if (parsePastePath(url.pathname)) return askTable(request);

  try {
    limitRead(services, clientOf(headers));
  } catch (error) {
    const problem = toProblem(error, forRequest(services, headers.get(REQUEST_ID_HEADER)).log);
    return plainText(problem.detail, problem.status, problemHeaders(problem));
  }
  return personalPage(services, request, url);
}
