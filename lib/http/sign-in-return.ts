// Where a sign-in returns to. next-auth takes a malformed address, in the query or in its cookie,
// for a fault in its own settings and answers 500. So it is shown only addresses on this site.
import { parse as parseCookies } from 'cookie';

/** Its name has a prefix on HTTPS. */
const COOKIE = /^(?:__Secure-)?authjs\.callback-url$/;

/** The page that was asked for if it is on this site, and otherwise the front page. */
export function returnAddress(siteUrl: string, asked: string): string {
  const front = new URL(siteUrl).href;
  const href = URL.parse(asked, front)?.href;
  return href?.startsWith(front) ? href : front;
}

/** The address and headers of a request, as next-auth is to see them. */
export function withSafeReturn(siteUrl: string, url: URL, given: Headers) {
  const address = new URL(`${siteUrl}${url.pathname}${url.search}`);
  const asked = address.searchParams.get('callbackUrl');
  if (asked !== null) address.searchParams.set('callbackUrl', returnAddress(siteUrl, asked));

  const cookies = (given.get('cookie') ?? '').split(';').map((pair) => {
    const [name = '', value = ''] = Object.entries(parseCookies(pair))[0] ?? [];
    if (!COOKIE.test(name)) return pair;
    return `${name}=${encodeURIComponent(returnAddress(siteUrl, value))}`;
  });
  const headers = new Headers(given);
  headers.set('cookie', cookies.join(';'));
  return { address, headers };
}
