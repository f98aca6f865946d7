import type { Paste } from '@/lib/infra/db/database';
import type { OwnTakedown, Page } from '@/lib/shared/api/moderation-types';
import { pageFrom, type Paging, positionOf } from '@/lib/infra/db/cursor';
import type { AbuseServices } from './services';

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
  { db }: AbuseServices,
  ownerId: string,
  { limit = DEFAULT_PAGE, cursor }: Paging,
): Promise<Page<OwnTakedown>> {
  const rows = await db.takedownsOf(ownerId, positionOf(cursor), limit + 1);
  const { items, nextCursor } = pageFrom(rows, limit, ({ id, expiresAt, createdAt }) => ({
    at: expiresAt ?? createdAt,
    id,
  }));
  return { items: items.map(describe), nextCursor };
}
