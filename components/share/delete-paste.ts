// Every Delete in the browser goes through here.
import { isPastewellError } from '@/lib/shared/errors';
import { describeAlreadyGone, withViewsUsed } from '@/lib/shared/paste/already-gone';
import { deletePaste, hasCode } from '../browser/api';
import { findMyPaste, forgetPaste } from '../browser/my-pastes';
import type { ShownProblem } from '../ui/problem-notice';
import { fetchReads } from './fetch-reads';

/** What became of a paste that someone has deleted. It can be shown as a `ProblemNotice`. */
export interface Deletion extends ShownProblem {
  /** False if it was gone before. */
  isNew: boolean;
  /** How many times it was read, if it had a view limit. */
  viewsUsed?: number;
}

const DELETED: Deletion = {
  code: 'gone',
  reason: 'deleted',
  detail: 'The paste is deleted, and its link no longer works.',
  isNew: true,
};

const VERSION_DELETED: Deletion = {
  ...DELETED,
  detail: 'This version is deleted. Its link now leads to the newest of the others.',
  superseded: true,
};

/** Any other failure is thrown again. */
export function alreadyGone(error: unknown): Deletion {
  if (!isPastewellError(error) || !hasCode(error, 'gone', 'legal_takedown', 'not_found'))
    throw error;
  const { reason, superseded } = error.facts;
  if (superseded) return { ...VERSION_DELETED, isNew: false };
  return { code: error.code, reason, detail: describeAlreadyGone(reason), isNew: false };
}

export function describeDeletion(name: string, { isNew, detail, viewsUsed = 0 }: Deletion): string {
  return isNew ? withViewsUsed(`Deleted ${name}.`, viewsUsed) : `${name}: ${detail}`;
}

/** Whoever deletes a paste opens its link next, and must not be shown their own cached copy. */
export async function dropCachedCopies(id: string): Promise<void> {
  const here = location.pathname.startsWith(`/${id}`) ? [location.pathname + location.search] : [];
  const paths = new Set([`/${id}`, `/raw/${id}`, ...here]);
  await Promise.allSettled(
    [...paths].map((path) => fetch(path, { cache: 'reload', mode: 'no-cors' })),
  );
}

/** Asked after the delete, when the count can no longer change. A paste with no view limit has none. */
async function countingViews(
  deletion: Deletion,
  id: string,
  deleteToken: string | null,
): Promise<Deletion> {
  const reads = await fetchReads(id, deleteToken).catch(() => null);
  if (!reads) return deletion;
  const viewsUsed = reads.items.length;
  const detail = deletion.isNew
    ? withViewsUsed(deletion.detail, viewsUsed)
    : describeAlreadyGone(deletion.reason, viewsUsed);
  return { ...deletion, detail, viewsUsed };
}

/** Its owner needs no token. `hasViewLimit` is needed only for a paste that the browser does not know. */
export async function deleteAndForget(
  id: string,
  deleteToken: string | null,
  hasViewLimit = false,
): Promise<Deletion> {
  const mine = findMyPaste(id);
  let deletion = await deletePaste(id, deleteToken).then(() => DELETED, alreadyGone);
  if (hasViewLimit || mine?.burn || !deletion.isNew)
    deletion = await countingViews(deletion, id, deleteToken);
  // Whoever was too late has yet to see when it was read.
  if (deletion.isNew || !deletion.viewsUsed) {
    // The browser lists a series under its first version.
    forgetPaste(mine?.firstId ?? id);
    forgetPaste(id);
  }
  await dropCachedCopies(id);
  return deletion;
}

/** Its token is kept, since it serves for the other versions too. */
export async function deleteVersion(id: string, deleteToken: string | null): Promise<Deletion> {
  const deletion = await deletePaste(id, deleteToken, true).then(
    () => VERSION_DELETED,
    alreadyGone,
  );
  await dropCachedCopies(id);
  return deletion;
}
