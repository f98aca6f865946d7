import { useSyncExternalStore } from 'react';

const neverChanges = () => () => {};

/** Something that only the browser knows. It is null in the server's HTML, until scripts run. */
export function useBrowserFact<T>(read: () => T): T | null {
  return useSyncExternalStore(neverChanges, read, () => null);
}
