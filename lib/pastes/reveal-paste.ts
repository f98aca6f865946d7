import type { Paste } from '@/lib/infra/db/database';
import type { Reads } from '@/lib/shared/api/api-types';
import { PastewellError, readOnlyRegion } from '@/lib/shared/errors';
import { type Credentials, findPaste, isMaker, openPaste } from './access';
import { goneFor } from './gone';
import { noteDoubtfulView } from './doubtful-views';
import { refuseStranger } from './refuse-stranger';
import type { PasteServices } from './services';
import { noteRow } from './spread-change';
import { goneReason } from './state';
import { hasView, newAttempt, unusedViews, viewTimes } from './view-limit';

export interface Reveal<Body> extends Credentials {
  id: string;
  /** Fetches the body in whichever form the reader is to get it. */
  load(paste: Paste): Promise<Body> | Body;
  /** Aborted once the reader has gone away. */
  signal?: AbortSignal;
}

/** Gives the views that are then left. Of any number of rivals, only as many return as there were views. */
async function takeView(services: PasteServices, paste: Paste): Promise<number> {
  if (services.config.readOnly) throw readOnlyRegion();
  const now = services.now();
  const attempt = newAttempt(paste, now);
  const current = await services.db
    .takeView(paste.id, attempt, new Date(now))
    .catch((error: unknown) => {
      // The commit may have gone through all the same.
      services.cache.forget(paste.id);
      noteDoubtfulView(services, paste.id, attempt);
      throw error;
    });
  await noteRow(services, paste, current);
  if (current && hasView(current, attempt)) return unusedViews(current);
  const ended = current ?? paste;
  throw goneFor(ended, goneReason(ended, now) ?? 'burned', false);
}

/** The only read that uses a view. Whatever can go wrong comes first, so that it cannot use one up. */
export async function revealPaste<Body>(services: PasteServices, reveal: Reveal<Body>) {
  const paste = await openPaste(services, reveal.id, { ...reveal, want: 'reveal' });
  const body = await reveal.load(paste);
  if (!paste.burn) return { paste, body, viewsLeft: null };
  if (reveal.signal?.aborted)
    throw new PastewellError('unavailable', 'The connection closed, so no view was used.');
  return { paste, body, viewsLeft: await takeView(services, paste) };
}

/** For the maker of a view-limited paste, for as long as its tombstone stays. */
export async function listReads(
  services: PasteServices,
  id: string,
  given: Pick<Credentials, 'caller' | 'deleteToken'>,
): Promise<Reads> {
  services.cache.doubt(id);
  await refuseStranger(services, id, given);
  const paste = await findPaste(services, id);
  if (!isMaker(paste, given)) {
    throw new PastewellError(
      'forbidden',
      'To see when this paste was read, sign in as its owner or send its delete token in X-Delete-Token.',
    );
  }
  if (!paste.burn)
    throw new PastewellError(
      'invalid_request',
      'This paste has no view limit, so its reads are not recorded.',
    );
  return {
    viewsLeft: goneReason(paste, services.now()) ? 0 : unusedViews(paste),
    items: viewTimes(paste).map((at) => ({ at: at.toISOString() })),
  };
}
