// The allowed origin is always `*`. A browser never pairs that with cookies, so another origin can
// act anonymously or with a token, and never as whoever is signed in.
import { PASSWORD_HEADER } from '@/lib/shared/password-header';
import type { HeaderMap } from './responses';

/** A wildcard here would not cover Authorization. */
const REQUEST_HEADERS = `Authorization, Content-Type, Idempotency-Key, X-Delete-Token, ${PASSWORD_HEADER}`;

export function preflightHeaders(methods: string): HeaderMap {
  return {
    'Access-Control-Allow-Methods': methods,
    'Access-Control-Allow-Headers': REQUEST_HEADERS,
    'Access-Control-Max-Age': '7200',
  };
}

/** Only for replies that no cache keeps, since a request with no Origin is not given these. */
export function shareWithOtherOrigins({ pathname }: URL, response: Response): Response {
  // Signing in is all cookies.
  if (pathname.startsWith('/api/auth/')) return response;
  response.headers.set('Access-Control-Allow-Origin', '*');
  response.headers.set('Access-Control-Expose-Headers', '*');
  return response;
}
