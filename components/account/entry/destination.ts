// Where someone was going when they were asked to sign in. Its fragment may be a paste's key, so it
// waits in this tab during a visit to a provider, and is sent to no server.
import { nextPath } from '../next-path';
import { leaveFor } from '../session';
import { guarded } from '../../browser/guarded';

const KEPT = 'pastewell:next';

function takeKept(): string | null {
  const kept = sessionStorage.getItem(KEPT);
  sessionStorage.removeItem(KEPT);
  return nextPath(kept);
}

function destination(next: string | null): string {
  const kept = guarded(takeKept, null);
  if (next === null) return kept ?? '/dashboard';
  // A redirect to the sign-in page leaves the fragment of the address that was asked for.
  return next.includes('#') ? next : next + location.hash;
}

/** With no storage, they come back to the dashboard. */
export function keepDestination(next: string | null): void {
  guarded(() => sessionStorage.setItem(KEPT, destination(next)), undefined);
}

export function goOn(next: string | null): Promise<never> {
  return leaveFor(destination(next), 'replace');
}
