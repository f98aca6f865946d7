// What a reader is told of a paste that has ended.
import type { Paste } from '@/lib/infra/db/database';
import { type GoneReason, PastewellError } from '@/lib/shared/errors';
import { viewLimitOf } from './view-limit';

const ASK_AGAIN = 'Ask its author for a new link.';
const GONE: Record<GoneReason, string> = {
  expired: `This paste has expired. ${ASK_AGAIN}`,
  deleted: `This paste was deleted. ${ASK_AGAIN}`,
  burned: `This paste could be read only once, and it has been read. ${ASK_AGAIN}`,
  takedown: "This paste was taken down for breaking the site's rules.",
  legal: 'This paste was taken down on a legal demand.',
};

/** `takedownReason` is for its maker alone. */
export function gone(reason: GoneReason, takedownReason: string | null = null): PastewellError {
  const code = reason === 'legal' ? 'legal_takedown' : 'gone';
  if (takedownReason === null) return new PastewellError(code, GONE[reason], { reason });
  return new PastewellError(code, `${GONE[reason]} The reason given: ${takedownReason}`, {
    reason,
    takedownReason,
  });
}

export function goneFor(paste: Paste, reason: GoneReason, isForMaker: boolean): PastewellError {
  if (reason === 'burned' && viewLimitOf(paste) > 1) {
    const detail = `This paste had a view limit, and its last view has been used. ${ASK_AGAIN}`;
    return new PastewellError('gone', detail, { reason });
  }
  if (reason !== 'deleted' || paste.nextId === null)
    return gone(reason, isForMaker ? paste.takedownReason : null);
  const detail = 'This version was deleted. Its page leads to the newest version.';
  return new PastewellError('gone', detail, { reason, superseded: true });
}
