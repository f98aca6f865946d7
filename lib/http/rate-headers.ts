import type { Client } from '@/lib/callers/client';
import { secondsLeft } from '@/lib/callers/limits';
import { SECOND } from '@/lib/shared/units/duration';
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
export function nearestRateHeaders({ nearest }: Client, now: number): HeaderMap {
  if (!nearest) return {};
  const { allowance, usage } = nearest;
  const { name, limit, windowMs } = allowance;
  const left = Math.max(0, limit - usage.used);
  return rateHeaders(name, limit, windowMs / SECOND, left, secondsLeft(usage, now));
}
