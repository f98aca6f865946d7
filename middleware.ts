import path from 'node:path';
import { pathToFileURL } from 'node:url';
import { type NextRequest, NextResponse } from 'next/server';
import { asksForShell, gatePage, isShellPage } from '@/lib/http/page-gate';
import { getServices } from '@/lib/services';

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

export async function middleware(request: NextRequest): Promise<Response> {
  const [settings, url] = [getServices().config, new URL(request.url)];
  if (asksForShell(settings, url)) return NextResponse.next();
  if (isShellPage(settings, request, url)) return shellPage(request, url);

  const page = await gatePage(request);
  if ('rewriteTo' in page) return NextResponse.rewrite(new URL(page.rewriteTo, request.url));
  if (!('pageHeaders' in page)) return page;

  const forwarded = new Headers(request.headers);
  // Next reads the nonce for its own scripts from here.
  forwarded.set('Content-Security-Policy', page.pageHeaders['Content-Security-Policy'] ?? '');
  return NextResponse.next({
    status: page.status,
    headers: page.pageHeaders,
    request: { headers: forwarded },
  });
}
