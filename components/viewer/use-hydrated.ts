import { useBrowserFact } from '../browser/use-browser-fact';

/** False in the server's HTML, which is the same for everyone, and while React takes it over. */
export function useHydrated(): boolean {
  return useBrowserFact(() => true) ?? false;
}
