// Every Delete in the browser goes through here.
import { isPastewellError } from '@/lib/shared/errors';
import { describeAlreadyGone } from '@/lib/shared/paste/already-gone';
import { deletePaste, hasCode } from '../browser/api';
import { findMyPaste, forgetPaste } from '../browser/my-pastes';
import type { ShownProblem } from '../ui/problem-notice';

/** What became of a paste that someone has deleted. It can be shown as a `ProblemNotice`. */
export interface Deletion extends ShownProblem {
  /** False if it was gone before. */
  isNew: boolean;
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

export function describeDeletion(name: string, { isNew, detail }: Deletion): string {
  return isNew ? `Deleted ${name}.` : `${name}: ${detail}`;
}

/** Whoever deletes a paste opens its link next, and must not be shown their own cached copy. */
export async function dropCachedCopies(id: string): Promise<void> {
  const here = location.pathname.startsWith(`/${id}`) ? [location.pathname + location.search] : [];
  const paths = new Set([`/${id}`, `/raw/${id}`, ...here]);
  await Promise.allSettled(
    [...paths].map((path) => fetch(path, { cache: 'reload', mode: 'no-cors' })),
  );
}

/** Its owner needs no token. */
export async function deleteAndForget(id: string, deleteToken: string | null): Promise<Deletion> {
  const deletion = await deletePaste(id, deleteToken).then(() => DELETED, alreadyGone);
  // The browser lists a series under its first version.
  forgetPaste(findMyPaste(id)?.firstId ?? id);
  forgetPaste(id);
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
