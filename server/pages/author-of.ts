import { withTimeLimit } from '@/lib/infra/async/time-limit';
import type { Paste } from '@/lib/infra/db/database';
import { allows } from '@/lib/pastes/audience';
import type { Services } from '@/lib/services';
import { SECOND } from '@/lib/shared/units/duration';

const LONGEST_WAIT_MS = 2 * SECOND;

/**
 * The name on a paste's page: that of an owner whose own page lists the paste. The row may have come
 * from a cache while the database is down, and the page then goes without the name.
 */
export async function authorOf({ db, log }: Services, paste: Paste): Promise<string | undefined> {
  const { ownerId } = paste;
  if (ownerId === null || !allows(paste).listed) return undefined;
  try {
    const owner = await withTimeLimit(LONGEST_WAIT_MS, [], () => db.findUser({ id: ownerId }));
    return owner && !owner.bannedAt ? owner.username : undefined;
  } catch (error) {
    log.warn({ error }, 'The author of a paste could not be looked up');
    return undefined;
  }
}
