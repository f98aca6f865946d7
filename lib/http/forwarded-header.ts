import type { Forwarded } from '@/lib/health/proxy-watch';

/** Set by the server on a request with a proxy's headers, and taken off any other. */
export const FORWARDED_HEADER = 'x-pastewell-forwarded';

export function forwardedOf(headers: Pick<Headers, 'get'>): Forwarded | null {
  const stamp = headers.get(FORWARDED_HEADER);
  return stamp ? (JSON.parse(stamp) as Forwarded) : null;
}
