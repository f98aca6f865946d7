import { useSyncExternalStore } from 'react';

const neverChanges = () => () => {};

/** Something that only the browser knows. It is null in the server's HTML, until scripts run. */
export function useBrowserFact<T>(read: () => T): T | null {
  return useSyncExternalStore(neverChanges, read, () => null);
}

/** False in the server's HTML, which is the same for everyone, and while React takes it over. */
export function useHydrated(): boolean {
  return useBrowserFact(() => true) ?? false;
}
