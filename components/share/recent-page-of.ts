// The pastes that this browser remembers, each checked with the server.
import type { Reads } from '@/lib/shared/api/api-types';
import { PastewellError } from '@/lib/shared/errors';
import { MAX_PREVIEWS_PER_CALL } from '@/lib/shared/limits';
import { hasCode, nullIf } from '../browser/api';
import { forgetPaste, hasExpired, listMyPastes, type MyPaste } from '../browser/my-pastes';
import type { Page } from '../ui/list';
import { problemHeading } from '../ui/problem-notice';
import { fetchReads } from './fetch-reads';
import { endingOf, type Listed } from './listed-paste';
import { lookUp } from './look-up';

export interface RecentPaste {
  paste: Listed & MyPaste;
  reads?: Reads;
  status?: string;
  isGone?: boolean;
  /** The site is for members, so this is only what the browser remembers. */
  needsSignIn?: boolean;
}

/** One that was read or taken down stays in the list, since its maker needs to know. */
async function checkByMetadata(mine: RecentPaste['paste']): Promise<RecentPaste | null> {
  const found = await lookUp(mine);
  if (!('detail' in found)) return { paste: { ...mine, ...found } };
  const isNews = found.superseded || (found.reason !== 'deleted' && found.reason !== 'expired');
  if (!isNews && !mine.viewsUsed) return null;
  return { paste: mine, status: problemHeading(found).title, isGone: true };
}

/** Its reads nearly always say how it stands, so it takes one request like any other paste. */
async function checkViewLimited(mine: MyPaste): Promise<RecentPaste | null> {
  const reads = await fetchReads(mine.id, mine.deleteToken).catch(nullIf('not_found'));
  const isExpired = hasExpired(mine, Date.now());
  if (!reads) return isExpired ? null : { paste: mine, status: 'Not found', isGone: true };

  const viewsUsed = reads.items.length;
  if (reads.viewsLeft > 0)
    return { paste: { ...mine, viewsUsed, maxViews: viewsUsed + reads.viewsLeft }, reads };
  const paste = { ...mine, viewsUsed };
  const ended = { paste, status: endingOf(paste), isGone: true, reads };
  if (isExpired || viewsUsed >= (mine.maxViews ?? 1)) return ended;
  return checkByMetadata(paste).then(
    (found) => found && { ...found, reads },
    () => ({ ...ended, status: 'No longer available' }),
  );
}

function unchecked(paste: MyPaste, error: unknown): RecentPaste {
  if (hasCode(error, 'unauthenticated')) return { paste, needsSignIn: true };
  return { paste, status: 'Could not be checked' };
}

async function check(mine: MyPaste): Promise<RecentPaste[]> {
  const checking = mine.burn ? checkViewLimited(mine) : checkByMetadata(mine);
  const found = await checking.catch((error: unknown) => unchecked(mine, error));
  if (!found) forgetPaste(mine.id);
  return found ? [found] : [];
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
