import { use, useEffect, useEffectEvent, useState } from 'react';
import { AmongFiles } from '../files/among-files';
import { countUpTo } from '../text/numbers';
import type { Rows } from '../text/rows';
import { Finder } from './finder';
import type { Matches, Query } from './search';

interface Outcome {
  rows: Rows;
  query: Query;
  matches: Matches | null;
  failure: string | null;
  /** The place among the matches of the one that the reader is at. */
  current: number;
}

export const NOT_FINDING = {
  isOpen: false,
  filters: false,
  query: { text: '', isRegex: false, matchCase: false } as Query,
};
export type FindState = typeof NOT_FINDING;

/** `rows` is null while more of the text is on its way. A search starts from `readingOffset()`. */
export function useFind(rows: Rows | null, readingOffset: () => number) {
  const [finder] = useState(() => new Finder());
  const among = use(AmongFiles);
  const own = useState(NOT_FINDING);
  const [{ isOpen, filters, query }, setState] = among?.find ?? own;
  const change = (changes: Partial<FindState>) => setState((now) => ({ ...now, ...changes }));
  const [outcome, setOutcome] = useState<Outcome | null>(null);
  const isActive = isOpen && query.text !== '';
  // The last matches stay up while the next are sought, so typing does not make the text flicker.
  const shown = isActive && outcome?.rows === rows ? outcome : null;

  const firstMatch = useEffectEvent(({ starts }: Matches) => {
    if (!outcome && among?.startsAtEnd) return Math.max(starts.length - 1, 0);
    const from = shown?.matches?.starts[shown.current] ?? readingOffset();
    const passed = countUpTo(starts, from - 1);
    return passed === starts.length ? 0 : passed;
  });

  useEffect(() => {
    if (!isActive || !rows) return;
    const replaced = new AbortController();
    void finder.find(rows, query, replaced.signal).then((reply) => {
      if (!reply) return;
      const matches = 'answer' in reply ? reply.answer : null;
      const failure = 'failure' in reply ? reply.failure : null;
      setOutcome({ rows, query, matches, failure, current: matches ? firstMatch(matches) : 0 });
    });
    return () => replaced.abort();
  }, [finder, isActive, rows, query]);

  useEffect(() => (isOpen ? () => finder.stop() : undefined), [finder, isOpen]);

  function step(by: 1 | -1): void {
    if (!shown?.matches) return;
    const [count, next] = [shown.matches.starts.length, shown.current + by];
    if (among?.hasMatchElsewhere && (next < 0 || next >= count)) among.stepOut(by);
    else if (count) setOutcome({ ...shown, current: (next + count) % count });
  }

  const isBusy = isActive && shown?.query !== query;
  return {
    isOpen,
    setOpen: (open: boolean) => change({ isOpen: open }),
    filters,
    setFilters: (on: boolean) => change({ filters: on }),
    query,
    setQuery: (next: Query) => change({ query: next }),
    outcome: shown,
    isBusy,
    step,
    among,
  };
}

export type Find = ReturnType<typeof useFind>;
