import type { Paste } from '@/lib/infra/db/database';
import type { GoneReason } from '@/lib/shared/errors';
import { isUnsealed } from './body/stream';

export type PasteState =
  /** An upload whose bytes are still to come. */
  | { is: 'reserved' }
  /** Still taking appended bytes. It can be followed, and has no raw link yet. */
  | { is: 'live' }
  /** Saved, but open only to its maker until it has been scanned. */
  | { is: 'held' }
  | { is: 'readable' }
  /** Closed to readers. Its bytes are still stored, so an expiry or a takedown can be undone. */
  | { is: 'ended'; reason: GoneReason }
  /** A sweep has its bytes, or has finished with them. */
  | { is: 'erased'; reason: GoneReason };

/** A recorded ending holds whatever the clock says, so setting it back revives nothing. */
export function stateOf(paste: Paste, now: number): PasteState {
  const reason = paste.endReason ?? 'expired';
  if (paste.eraseClaimedAt) return { is: 'erased', reason };
  if (paste.endReason || (paste.expiresAt?.getTime() ?? Infinity) <= now)
    return { is: 'ended', reason };
  if (paste.pending) return { is: 'reserved' };
  if (isUnsealed(paste)) return { is: 'live' };
  return { is: paste.held ? 'held' : 'readable' };
}

/** Null until it has ended. */
export function goneReason(paste: Paste, now: number): GoneReason | null {
  const state = stateOf(paste, now);
  return 'reason' in state ? state.reason : null;
}

/** It has bytes to read, and has not ended. */
export function isCurrent(paste: Paste, now: number): boolean {
  const { is } = stateOf(paste, now);
  return is === 'readable' || is === 'held' || is === 'live';
}

export function isErased(paste: Paste): boolean {
  return stateOf(paste, 0).is === 'erased';
}
