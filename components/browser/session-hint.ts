// A paste's page is the same for everyone, and its scripts cannot see the session's cookie. This
// hint spares those who never signed in a request. It grants nothing.
import { guarded } from './guarded';

const KEY = 'pastewell.signedIn';

export function maybeSignedIn(): boolean {
  // With no storage there is no hint, and the server is always asked.
  return guarded(() => localStorage.getItem(KEY) === '1', true);
}

/** Another tab has signed in or out. */
export function changesSession({ key }: StorageEvent): boolean {
  return key === KEY || key === null;
}

export function noteSignedIn(isSignedIn: boolean): void {
  if (isSignedIn) guarded(() => localStorage.setItem(KEY, '1'), undefined);
  else guarded(() => localStorage.removeItem(KEY), undefined);
}
