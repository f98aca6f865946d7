// An account's ended pastes stay on disk for a while, and may take as much again as its quota. Only
// its own create erases them early, and only what is over, so a clock jump alone erases nothing.
import { PastewellError } from '@/lib/shared/errors';
import { formatSize } from '@/lib/shared/units/size';
import { undoAllDoubtfulBurns } from './doubtful-burns';
import type { InsertOutcome, NewPaste } from './queries/pastes';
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
  await undoAllDoubtfulBurns(services);
  const now = new Date(services.now());
  const claimed = await services.db.claimSurplus(ownerId, quotaBytes, now, PASTES_PER_ROUND);
  if (claimed === null) throw keptForAppeal(quotaBytes);
  if (claimed.length > 0 && (await eraseClaimed(services, claimed)) === 0) throw notYet();
}

/** Inserts a row, once its owner has room. It throws only if the row may have been inserted. */
export async function insertMakingRoom(
  services: PasteServices,
  item: NewPaste,
): Promise<Exclude<InsertOutcome, 'no_room'> | { refusal: unknown }> {
  const { insert, makingRoom } = services.pastes;
  const ownerId = item.paste.ownerId ?? '';
  for (let round = 0; round < MAX_ROUNDS; round++) {
    const outcome = await insert(item);
    if (outcome !== 'no_room') return outcome;
    try {
      await makingRoom.run(ownerId, () => eraseSurplus(services, ownerId));
    } catch (refusal) {
      return { refusal };
    }
  }
  return { refusal: notYet() };
}
