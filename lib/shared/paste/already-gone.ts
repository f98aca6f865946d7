import type { GoneReason } from '../errors';
import { times } from '../units/count';

const ALREADY: Record<GoneReason, string> = {
  burned: 'It had already been read, so someone has seen what it held.',
  deleted: 'It had already been deleted.',
  expired: 'It had already expired.',
  takedown: 'It had already been taken down.',
  legal: 'It had already been taken down on a legal demand.',
};

/** Deleting a view-limited paste does not take back the views that were used. */
export function withViewsUsed(outcome: string, viewsUsed: number): string {
  return viewsUsed === 0 ? outcome : `${outcome} Before that, it was read ${times(viewsUsed)}.`;
}

/** For whoever deletes a paste too late. The maker of a view-limited paste must learn that it got out. */
export function describeAlreadyGone(reason: GoneReason | undefined, viewsUsed = 0): string {
  if (!reason) return 'The site has no record of it, so there was nothing to delete.';
  if (reason !== 'burned') return withViewsUsed(ALREADY[reason], viewsUsed);
  return viewsUsed > 1
    ? `It had already been read ${times(viewsUsed)}, which used up its views.`
    : ALREADY.burned;
}
