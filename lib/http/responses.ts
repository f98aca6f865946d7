/** Plain objects are far cheaper than `Headers` on the hot path. */
export type HeaderMap = Record<string, string>;

export const UNCACHED: HeaderMap = {
  'Cache-Control': 'no-store',
  'X-Content-Type-Options': 'nosniff',
  'X-Robots-Tag': 'noindex',
};

export const PLAIN_TEXT: HeaderMap = { ...UNCACHED, 'Content-Type': 'text/plain; charset=utf-8' };

export function json(body: unknown, status = 200, headers: HeaderMap = {}): Response {
  return new Response(`${JSON.stringify(body)}\n`, {
    status,
    headers: { ...UNCACHED, 'Content-Type': 'application/json', ...headers },
  });
}

export function plainText(sentence: string, status = 200, headers: HeaderMap = {}): Response {
  return new Response(`${sentence}\n`, {
    status,
    headers: { ...PLAIN_TEXT, ...headers },
  });
}

export function noContent(headers: HeaderMap = {}): Response {
  return new Response(null, { status: 204, headers: { ...UNCACHED, ...headers } });
}

/** To the same path and query on one of our own origins. */
export function redirectTo(origin: string, { pathname, search }: URL): Response {
  const location = `${origin}${pathname}${search}`;
  return plainText(`Found at ${location}`, 302, {
    Location: location,
    'Access-Control-Allow-Origin': '*',
  });
}
