// The pastes that this browser remembers, each checked with the server.
import { PastewellError } from '@/lib/shared/errors';
import { MAX_PREVIEWS_PER_CALL } from '@/lib/shared/limits';
import { forgetPaste, listMyPastes, type MyPaste } from '../browser/my-pastes';
import type { Page } from '../ui/list';
import { problemHeading } from '../ui/problem-notice';
import type { Listed } from './listed-paste';
import { lookUp } from './look-up';

export interface RecentPaste {
  paste: Listed & MyPaste;
  status?: string;
  isGone?: boolean;
}

/** One that was read or taken down stays in the list, since its maker needs to know. */
async function check(mine: MyPaste): Promise<RecentPaste[]> {
  const found = await lookUp(mine).catch(() => null);
  if (found === null) return [{ paste: mine, status: 'Could not be checked' }];
  if (!('detail' in found)) return [{ paste: { ...mine, ...found } }];
  if (found.superseded || (found.reason !== 'deleted' && found.reason !== 'expired'))
    return [{ paste: mine, status: problemHeading(found).title, isGone: true }];
  forgetPaste(mine.id);
  return [];
}

/** `listMyPastes` takes storage that is switched off for an empty list. Here the two differ. */
function requireStorage(): void {
  try {
    localStorage.key(0);
  } catch {
    throw new PastewellError(
      'unavailable',
      'This browser does not let the site store anything, so there is no list. To keep one, allow site data in the browser’s settings.',
    );
  }
}

export async function recentPageOf(cursor: string): Promise<Page<RecentPaste>> {
  requireStorage();
  const rest = listMyPastes(Date.now()).slice(Number(cursor));
  const items = (await Promise.all(rest.slice(0, MAX_PREVIEWS_PER_CALL).map(check))).flat();
  const hasMore = rest.length > MAX_PREVIEWS_PER_CALL;
  if (hasMore && items.length === 0) return recentPageOf(cursor);
  const next = Number(cursor) + items.length;
  return { items, nextCursor: hasMore ? String(next) : null };
}
