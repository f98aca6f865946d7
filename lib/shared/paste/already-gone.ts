import type { GoneReason } from '../errors';

const ALREADY: Record<GoneReason, string> = {
  burned: 'It had already been read, so someone has seen what it held.',
  deleted: 'It had already been deleted.',
  expired: 'It had already expired.',
  takedown: 'It had already been taken down.',
  legal: 'It had already been taken down on a legal demand.',
};

/** For whoever deletes a paste too late. The sender of a burn paste must learn that it got out. */
export function describeAlreadyGone(reason: GoneReason | undefined): string {
  return (
    (reason && ALREADY[reason]) ?? 'The site has no record of it, so there was nothing to delete.'
  );
}
