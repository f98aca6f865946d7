import { useSyncExternalStore } from 'react';
import type { PasteMetadata } from '@/lib/shared/api/api-types';
import { formatFragment, type Fragment, parseFragment } from '@/lib/shared/paste/fragment';

const REPLACED = 'pastewell:address';

function subscribe(changed: () => void) {
  const done = new AbortController();
  for (const name of ['hashchange', REPLACED]) addEventListener(name, changed, done);
  return () => done.abort();
}

export function useHash(): string {
  return useSyncExternalStore(
    subscribe,
    () => location.hash,
    () => '',
  );
}

/** Changes the address in place: Back should leave the paste, not step through its lines. */
export function replaceAddress(address: string): void {
  // With its own state passed back, Next's router leaves the change alone.
  history.replaceState(history.state, '', address);
  dispatchEvent(new Event(REPLACED));
}

export function setFragment(change: Partial<Fragment>): void {
  const fragment = formatFragment({ ...parseFragment(location.hash), ...change });
  replaceAddress(location.pathname + location.search + fragment);
}

/**
 * The paste's link, with the language, key, filter and lines that the address has now. That of an
 * older version stays on it.
 */
export function useShareLink({ url, superseded }: PasteMetadata): string {
  const query = superseded ? '?pinned' : '';
  return useSyncExternalStore(
    subscribe,
    () => new URL(location.pathname + query + location.hash, url).href,
    () => url,
  );
}
