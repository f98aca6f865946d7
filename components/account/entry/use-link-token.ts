import { useHydrated } from '../../browser/use-browser-fact';
import { useHash } from '../../browser/use-hash';

/** The secret in a one-time link's fragment: empty if it has none, and null until scripts run. */
export function useLinkToken(): string | null {
  const token = useHash().slice(1);
  return useHydrated() ? token : null;
}
