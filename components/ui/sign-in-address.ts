/** A fragment may hold a key, so it stays out of the query. The sign-in page passes it on. */
export function signInAddress(next: string, fragment = ''): string {
  return `/signin?${new URLSearchParams({ next })}${fragment}`;
}
