import { type NextRequest, NextResponse } from 'next/server';
import { gatePage } from '@/lib/http/page-gate';
import { NONCE_HEADER } from '@/lib/http/page-security';
import { PASTE_HEADER } from '@/lib/http/paste-page';

export const config = {
  runtime: 'nodejs',
  // Pages, and paths with escapes. No upload may match: Next would silently cut its body short.
  matcher: [
    '/((?!api/|raw/|signed/|_next/|documents(?:/|$)|pastewell\\.js$|new$|healthz$|readyz$|metrics$|robots\\.txt$|icon\\.svg$).*)',
    '/((?!_next/).*%.*)',
  ],
};

export async function middleware(request: NextRequest): Promise<Response> {
  const page = await gatePage(request);
  if ('rewriteTo' in page) return NextResponse.rewrite(new URL(page.rewriteTo, request.url));
  if (!('nonce' in page)) return page;

  const forwarded = new Headers(request.headers);
  forwarded.set(NONCE_HEADER, page.nonce);
  forwarded.set(PASTE_HEADER, page.pasteId ?? '');
  // Next reads the nonce for its own scripts from here.
  forwarded.set('Content-Security-Policy', page.headers['Content-Security-Policy'] ?? '');
  return NextResponse.next({
    status: page.status,
    headers: page.headers,
    request: { headers: forwarded },
  });
}
