import type { Visibility } from '../api/api-types';

/** What the author of a new paste is told of who can read it. */
export interface Readers {
  isPrivate: boolean;
  isForMembers?: boolean;
  /** It needs an account, and its author has none. */
  isLockedOut?: boolean;
}

export function readersOf(visibility: Visibility, anonymousReads: boolean, isSignedIn: boolean) {
  const isPrivate = visibility === 'private';
  const isForMembers = !isPrivate && (visibility === 'members' || !anonymousReads);
  return { isPrivate, isForMembers, isLockedOut: isForMembers && !isSignedIn } satisfies Readers;
}
