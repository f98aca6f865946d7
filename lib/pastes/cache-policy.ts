import type { Paste } from '@/lib/infra/db/database';
import { SECOND } from '@/lib/shared/duration';
import { isProtected } from './audience';

/** A deleted paste must leave every cache within a minute, and nothing purges them sooner. */
const LONGEST_SECONDS = 60;
/** Covers the reply's time on the way, and caches that round to whole seconds. */
const MARGIN_SECONDS = 5;

/** How long an HTTP cache may keep a live paste. Zero means not at all. */
export function cacheSeconds(paste: Paste, now: number): number {
  if (isProtected(paste)) return 0;
  const left = paste.expiresAt ? Math.floor((paste.expiresAt.getTime() - now) / SECOND) : Infinity;
  return Math.max(0, Math.min(LONGEST_SECONDS, left - MARGIN_SECONDS));
}
