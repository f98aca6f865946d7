// Every way that a paste's end can be set or changed.
import type { EndReason, Paste } from '@/lib/infra/db/database';
import type { Ending } from '@/lib/infra/db/queries/paste-queries';
import type { GoneReason } from '@/lib/shared/errors';

/** A recorded ending holds whatever the clock says, so setting it back revives nothing. */
export function goneReason(paste: Paste, now: number): GoneReason | null {
  if (paste.endReason) return paste.endReason;
  const expired = paste.expiresAt !== null && paste.expiresAt.getTime() <= now;
  return expired || paste.eraseClaimedAt ? 'expired' : null;
}

/** The bytes outlive an expiry by the grace period, so that a clock jump can be undone. */
export function scheduledEnding(now: number, lifeMs: number, graceMs: number): Ending {
  const after = (ms: number) => (ms === Infinity ? null : new Date(now + ms));
  return {
    expiresAt: after(lifeMs),
    eraseAt: after(lifeMs + graceMs),
    endReason: null,
    endAttempt: null,
  };
}

/** For ending many at once, of those that have no recorded ending and no sweep's claim. */
export function endingNow(reason: EndReason, now: number): Omit<Ending, 'endAttempt'> {
  return { expiresAt: new Date(now), eraseAt: new Date(now), endReason: reason };
}

/**
 * What ending a paste now would change, or null if it changes nothing. Someone wants these bytes
 * gone, so they are due at the next sweep, even if the paste had expired and was in its grace.
 */
export function earlyEnding(
  paste: Paste,
  reason: EndReason,
  now: number,
): Omit<Ending, 'endAttempt'> | null {
  if (paste.endReason || paste.eraseClaimedAt) return null;
  if (reason === 'burned' && goneReason(paste, now)) return null;
  const expiresAt = new Date(Math.min(now, paste.expiresAt?.getTime() ?? now));
  return { ...endingNow(reason, now), expiresAt };
}
