import { useEffect, useEffectEvent } from 'react';
import { formatFragment, LONGEST_FILTER, parseFragment } from '@/lib/shared/paste/fragment';
import { setFragment } from '../../browser/use-hash';
import type { FindState } from './use-find';

/** Browsers limit how often a page may write to its history. */
const REST_MS = 150;

/** Keeps the filter and the address's fragment alike, whichever of them changes. */
export function useFilterInLink(state: FindState, change: (to: Partial<FindState>) => void): void {
  const { isOpen, filters, query, context } = state;

  const read = useEffectEvent((event?: Event) => {
    const { filter } = parseFragment(location.hash);
    // On the way from one file to the next, the search in hand is newer than the link.
    if (!event && isOpen) return;
    if (!filter) return void (filters && change({ filters: false }));
    const { context: lines, ...asked } = filter;
    const fitting = asked.text.length > LONGEST_FILTER ? { ...asked, text: '' } : asked;
    change({ isOpen: true, filters: true, context: lines, query: fitting, linked: fitting });
  });
  useEffect(() => {
    const done = new AbortController();
    read();
    addEventListener('hashchange', (event) => read(event), done);
    return () => done.abort();
  }, []);

  useEffect(() => {
    const isKept = isOpen && filters && query.text !== '' && query.text.length <= LONGEST_FILTER;
    const filter = isKept ? { ...query, context } : undefined;
    const timer = setTimeout(() => {
      const was = { filter: parseFragment(location.hash).filter };
      // Writing would drop what else a fragment can be, such as a heading's name.
      if (formatFragment(was) !== formatFragment({ filter })) setFragment({ filter });
    }, REST_MS);
    return () => clearTimeout(timer);
  }, [isOpen, filters, query, context]);
}
