// An account's ended pastes stay on disk for a while, and may take as much again as its quota. Only
// its own create erases them early, and only what is over, so a clock jump alone erases nothing.
import { PastewellError } from '@/lib/shared/errors';
import { formatSize } from '@/lib/shared/units/size';
import { undoAllDoubtfulViews } from './doubtful-views';
import type { PasteServices } from './services';
import { eraseClaimed } from './sweep';

const PASTES_PER_ROUND = 500;
const MAX_ROUNDS = 20;

const notYet = () =>
  new PastewellError(
    'unavailable',
    'Your expired and deleted pastes are being erased to make room. Try again in a few seconds.',
  );

function keptForAppeal(limit: number): PastewellError {
  const detail =
    `Your pastes that were taken down are kept for appeal, and fill more than your ${formatSize(limit)} of storage. ` +
    'Delete other pastes, or ask a moderator to erase them.';
  return new PastewellError('quota_exceeded', detail, { limit });
}

async function eraseSurplus(services: PasteServices, ownerId: string): Promise<void> {
  const quotaBytes = services.config.accountQuotaBytes;
  await undoAllDoubtfulViews(services);
  const now = new Date(services.now());
  const claimed = await services.db.claimSurplus(ownerId, quotaBytes, now, PASTES_PER_ROUND);
  if (claimed === null) throw keptForAppeal(quotaBytes);
  if (claimed.length > 0 && (await eraseClaimed(services, claimed)) === 0) throw notYet();
}

/** Makes a commit that charges an owner, once they have room. It throws only if `commit` does. */
export async function makingRoom<Outcome extends string>(
  services: PasteServices,
  owner: string | null,
  commit: () => Promise<Outcome | 'no_room'>,
): Promise<Outcome | { refusal: unknown }> {
  const ownerId = owner ?? '';
  for (let round = 0; round < MAX_ROUNDS; round++) {
    const outcome = await commit();
    if (outcome !== 'no_room') return outcome;
    try {
      await services.pastes.makingRoom.run(ownerId, () => eraseSurplus(services, ownerId));
    } catch (refusal) {
      return { refusal };
    }
  }
  return { refusal: notYet() };
}
