import { formatFragment, parseFragment } from '@/lib/shared/paste/fragment';
import { useHash } from '../../browser/use-hash';

/** Addresses of a paste's other versions. They share its key, which each link carries on. */
export function useVersionLinks() {
  const { key, file, filter } = parseFragment(useHash());
  const place = formatFragment({ key, file, filter });
  return {
    newest: (id: string) => `/latest/${id}${place}`,
    pinned: (id: string) => `/${id}?pinned${formatFragment({ key })}`,
    restore: (id: string) => `/${id}?restore${formatFragment({ key })}`,
    compare: (before: string, after: string) =>
      `/${before}/compare/${after}${formatFragment({ key })}`,
  };
}
