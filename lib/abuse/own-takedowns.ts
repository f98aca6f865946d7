import type { Paste } from '@/lib/infra/db/database';
import type { Services } from '@/lib/infra/services';
import type { OwnTakedown, Page } from '@/lib/shared/moderation-types';
import { cursorAt, type Paging, positionOf } from './cursor';

const DEFAULT_PAGE = 100;

/** A takedown is the paste's expiry. */
function describe({ id, title, takedownReason, endReason, expiresAt }: Paste): OwnTakedown {
  return {
    id,
    title,
    reason: takedownReason ?? '',
    legal: endReason === 'legal',
    at: expiresAt?.toISOString() ?? '',
  };
}

/** Newest first. */
export async function listOwnTakedowns(
  { db }: Services,
  ownerId: string,
  { limit = DEFAULT_PAGE, cursor }: Paging,
): Promise<Page<OwnTakedown>> {
  const rows = await db.takedownsOf(ownerId, positionOf(cursor), limit + 1);
  const last = rows.length > limit ? rows[limit - 1] : undefined;
  return {
    items: rows.slice(0, limit).map(describe),
    nextCursor: last?.expiresAt ? cursorAt({ at: last.expiresAt, id: last.id }) : null,
  };
}
