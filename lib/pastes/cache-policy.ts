import type { Paste } from '@/lib/infra/db/database';
import { SECOND } from '@/lib/shared/units/duration';
import { allowsOn, type Site } from './audience';

/** A deleted paste must leave shared caches within a minute, and browsers within five. */
const UNPURGED_SECONDS = 60;
const PURGED_SECONDS = 86_400;
export const BROWSER_SECONDS = 300;
/** Covers the reply's time on the way, and caches that round to whole seconds. */
const MARGIN_SECONDS = 5;

export function purgeTag(id: string): string {
  return `paste-${id}`;
}

/** How long a shared cache may keep a paste that has not ended. Zero means not at all. */
export function cacheSeconds(site: Site, paste: Paste, now: number, purged = false): number {
  if (!allowsOn(site, paste).cacheable || paste.sealAt) return 0;
  const left = paste.expiresAt ? Math.floor((paste.expiresAt.getTime() - now) / SECOND) : Infinity;
  return Math.max(0, Math.min(purged ? PURGED_SECONDS : UNPURGED_SECONDS, left - MARGIN_SECONDS));
}
