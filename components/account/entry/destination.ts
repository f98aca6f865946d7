// Where someone was going when they were asked to sign in. Its fragment may be a paste's key, so it
// waits in this tab during a visit to a provider, and is sent to no server.
import { nextPath } from '../next-path';
import { leaveFor } from '../session';

const KEPT = 'pastewell:next';

function takeKept(): string | null {
  try {
    const kept = sessionStorage.getItem(KEPT);
    sessionStorage.removeItem(KEPT);
    return nextPath(kept);
  } catch {
    return null;
  }
}

function destination(next: string | null): string {
  const kept = takeKept();
  if (next === null) return kept ?? '/dashboard';
  // A redirect to the sign-in page leaves the fragment of the address that was asked for.
  return next.includes('#') ? next : next + location.hash;
}

export function keepDestination(next: string | null): void {
  try {
    sessionStorage.setItem(KEPT, destination(next));
  } catch {
    // They will come back to the dashboard.
  }
}

export function goOn(next: string | null): Promise<never> {
  return leaveFor(destination(next), 'replace');
}
