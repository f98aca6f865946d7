// Every way that a paste's end can be set or changed.
import type { EndReason, Paste } from '@/lib/infra/db/database';
import type { Ending } from './queries/pastes';
import { DAY } from '@/lib/shared/units/duration';
import { goneReason, isErased } from './state';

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

/** Undoes an expiry of the last `byMs`, unless someone has asked for the bytes to be erased. */
export function postponing(
  paste: Paste,
  byMs: number,
  now: number,
  graceMs: number,
): Ending | null {
  const { expiresAt, eraseAt, pending } = paste;
  if (goneReason(paste, now) !== 'expired' || pending || isErased(paste)) return null;
  if (!expiresAt || !eraseAt || eraseAt.getTime() <= now) return null;
  const until = expiresAt.getTime() + byMs;
  return until > now ? scheduledEnding(until, 0, graceMs) : null;
}

/** For ending many at once, of those that have no recorded ending and no sweep's claim. */
export function endingNow(reason: EndReason, now: number): Omit<Ending, 'endAttempt'> {
  return { expiresAt: new Date(now), eraseAt: new Date(now), endReason: reason };
}

/**
 * What ending a paste now would change, or null if it changes nothing. Someone wants these bytes
 * gone, so they are due at the next sweep, even if the paste had expired and was in its grace.
 */
export function earlyEnding(paste: Paste, reason: EndReason, now: number): Partial<Paste> | null {
  // The bytes of a takedown stay for their time, but its owner has said that it is not to come back.
  if (reason === 'deleted' && paste.restorable && !isErased(paste)) return { restorable: false };
  if (paste.endReason || isErased(paste)) return null;
  const expiresAt = new Date(Math.min(now, paste.expiresAt?.getTime() ?? now));
  return { ...endingNow(reason, now), expiresAt };
}

/** Time for an appeal. */
export const TAKEDOWN_KEEP_MS = 30 * DAY;

/** Taking it down again changes only the reason. Only a legal takedown can change a legal one. */
export function takingDown(
  paste: Paste,
  takedownReason: string,
  legal: boolean,
  now: number,
): Partial<Paste> | null {
  const endReason = legal ? 'legal' : 'takedown';
  if (isErased(paste)) return null;
  if (paste.endReason === 'legal' && !legal) return {};
  if (paste.takedownReason !== null) return { endReason, takedownReason };
  if (goneReason(paste, now)) return null;
  const eraseAt = new Date(now + TAKEDOWN_KEEP_MS);
  return {
    ...endingNow(endReason, now),
    eraseAt,
    takedownReason,
    priorExpiresAt: paste.expiresAt,
    restorable: true,
  };
}

/** It gets back the expiry that it had, even one that has passed meanwhile. */
export function restoring(paste: Paste, graceMs: number): Partial<Paste> | null {
  if (!paste.restorable || isErased(paste)) return null;
  const ending = scheduledEnding(
    paste.priorExpiresAt?.getTime() ?? 0,
    paste.priorExpiresAt ? 0 : Infinity,
    graceMs,
  );
  return { ...ending, takedownReason: null, priorExpiresAt: null, restorable: false, held: false };
}

export function erasingNow(paste: Paste, now: number): Partial<Paste> | null {
  return goneReason(paste, now) ? { eraseAt: new Date(now), restorable: false } : null;
}
