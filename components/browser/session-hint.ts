// A paste's page is the same for everyone, and its scripts cannot see the session's cookie. This
// hint spares those who never signed in a request. It grants nothing.
const KEY = 'pastewell.signedIn';

export function maybeSignedIn(): boolean {
  try {
    return localStorage.getItem(KEY) === '1';
  } catch {
    return true;
  }
}

export function noteSignedIn(isSignedIn: boolean): void {
  try {
    if (isSignedIn) localStorage.setItem(KEY, '1');
    else localStorage.removeItem(KEY);
  } catch {
    // With no storage there is no hint, and the server is always asked.
  }
}
