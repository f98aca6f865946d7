import type { Client } from '@/lib/callers/client';
import { secondsLeft } from '@/lib/callers/limits';
import { SECOND } from '@/lib/shared/duration';
import type { HeaderMap } from './responses';

/** As in the IETF's draft. Times are in seconds. */
export function rateHeaders(
  policy: string,
  limit: number,
  window: number,
  left: number,
  wait: number,
): HeaderMap {
  return {
    'RateLimit-Policy': `"${policy}";q=${limit};w=${window}`,
    RateLimit: `"${policy}";r=${left};t=${wait}`,
  };
}

/** Only for a reply that no cache keeps, since these are one client's. */
export function withRateHeaders(response: Response, { nearest }: Client, now: number): Response {
  if (!nearest || response.headers.has('RateLimit')) return response;
  const { allowance, usage } = nearest;
  const left = Math.max(0, allowance.limit - usage.used);
  const headers = rateHeaders(
    allowance.name,
    allowance.limit,
    allowance.windowMs / SECOND,
    left,
    secondsLeft(usage, now),
  );
  for (const [name, value] of Object.entries(headers)) response.headers.set(name, value);
  return response;
}
