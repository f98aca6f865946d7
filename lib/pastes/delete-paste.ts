import { ANONYMOUS } from '@/lib/callers/caller';
import type { Paste } from '@/lib/infra/db/database';
import { PastewellError } from '@/lib/shared/errors';
import { findPaste, isMaker } from './access';
import { gone, goneFor } from './gone';
import { endPaste } from './end-paste';
import { refuseStranger } from './refuse-stranger';
import type { PasteServices } from './services';
import { goneReason, isCurrent } from './state';
import { deleteSeries, newestCurrent, settleSeries, versionsOf } from './versions/series';

/** Its link then leads to the newest of the others. */
async function deleteVersion(services: PasteServices, paste: Paste, versions: Paste[]) {
  const others = versions.filter(({ id }) => id !== paste.id);
  const nextId = newestCurrent(services, others)?.id ?? null;
  await endPaste(services, paste, 'deleted', { nextId });
  await settleSeries(services, paste);
}

/**
 * Deletes every version, or with `only` that one. An expired paste is still gone, but deleting it
 * cuts short the grace that its bytes have.
 */
export async function deletePaste(
  services: PasteServices,
  id: string,
  deleteToken: string | null,
  caller = ANONYMOUS,
  { only = false } = {},
): Promise<void> {
  services.cache.doubt(id);
  await refuseStranger(services, id, { caller, deleteToken });
  const paste = await findPaste(services, id);
  const versions = await versionsOf(services, paste);
  const alreadyGone = goneReason(paste, services.now());
  if (!versions.some((version) => isMaker(version, { caller, deleteToken }))) {
    if (alreadyGone) throw goneFor(paste, alreadyGone, false);
    throw new PastewellError(
      'forbidden',
      'To delete this paste, sign in as its owner or send its delete token in X-Delete-Token.',
    );
  }

  const othersActive = versions.some((each) => each.id !== id && isCurrent(each, services.now()));
  if (only && othersActive) await deleteVersion(services, paste, versions);
  else {
    // A first edit can commit just before the paste ends.
    const { seriesId } = paste.seriesId ? paste : await endPaste(services, paste, 'deleted');
    if (seriesId !== null) await deleteSeries(services, [seriesId]);
    if (othersActive) return;
  }
  if (alreadyGone) throw gone(alreadyGone, paste.takedownReason);
}
