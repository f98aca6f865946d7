import { useEffect, useEffectEvent, useState } from 'react';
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

const NO_QUERY: Query = { text: '', isRegex: false, matchCase: false };

/** `rows` is null while more of the text is on its way. A search starts from `readingOffset()`. */
export function useFind(rows: Rows | null, readingOffset: () => number) {
  const [finder] = useState(() => new Finder());
  const [isOpen, setOpen] = useState(false);
  const [filters, setFilters] = useState(false);
  const [query, setQuery] = useState(NO_QUERY);
  const [outcome, setOutcome] = useState<Outcome | null>(null);
  const isActive = isOpen && query.text !== '';
  // The last matches stay up while the next are sought, so typing does not make the text flicker.
  const shown = isActive && outcome?.rows === rows ? outcome : null;

  const startingOffset = useEffectEvent(
    () => shown?.matches?.starts[shown.current] ?? readingOffset(),
  );

  useEffect(() => {
    if (!isActive || !rows) return;
    const replaced = new AbortController();
    void finder.find(rows, query, replaced.signal).then((reply) => {
      if (!reply) return;
      const matches = 'answer' in reply ? reply.answer : null;
      const failure = 'failure' in reply ? reply.failure : null;
      const passed = matches ? countUpTo(matches.starts, startingOffset() - 1) : 0;
      const current = passed === matches?.starts.length ? 0 : passed;
      setOutcome({ rows, query, matches, failure, current });
    });
    return () => replaced.abort();
  }, [finder, isActive, rows, query]);

  useEffect(() => (isOpen ? () => finder.stop() : undefined), [finder, isOpen]);

  function step(by: 1 | -1): void {
    const count = shown?.matches?.starts.length;
    if (count) setOutcome({ ...shown, current: (shown.current + by + count) % count });
  }

  const isBusy = isActive && shown?.query !== query;
  return { isOpen, setOpen, filters, setFilters, query, setQuery, outcome: shown, isBusy, step };
}

export type Find = ReturnType<typeof useFind>;
