import { use, useCallback, useMemo, useState } from 'react';
import { AmongFiles } from '../files/among-files';
import { countUpTo } from '../text/numbers';
import type { View } from '../views';
import { useAnswers } from '../workers/use-answers';
import type { FindQuestion } from './find.worker';
import type { Matches, Query } from './search';
import { useFilterInLink } from './use-filter-in-link';

/** Offsets in one view's text mean nothing in another's, but they outlast the text's growing. */
type Question = FindQuestion & { view: View };

interface Outcome extends Question {
  matches: Matches | null;
  failure: string | null;
  /** The place among the matches of the one that the reader is at. */
  current: number;
  /** A new one each time that the reader asks to see a match. */
  visit?: { offset?: number };
}

export const NOT_FINDING = {
  isOpen: false,
  filters: false,
  context: 0,
  query: { text: '', isRegex: false, matchCase: false } as Query,
  /** The query that came with the link, which leaves the reader wherever the link put them. */
  linked: null as Query | null,
};
export type FindState = typeof NOT_FINDING;

/** `text` is missing while it is on its way. A search starts from `readingOffset()`. */
export function useFind(text: string | undefined, view: View, readingOffset: () => number) {
  const among = use(AmongFiles);
  const own = useState(NOT_FINDING);
  const [state, setState] = among?.find ?? own;
  const { isOpen, filters, context, query, linked } = state;
  const change = useCallback(
    (changes: Partial<FindState>) => setState((now) => ({ ...now, ...changes })),
    [setState],
  );
  useFilterInLink(state, change);

  const [outcome, setOutcome] = useState<Outcome | null>(null);
  const isActive = isOpen && query.text !== '';
  const question = useMemo(
    () => (isActive ? { query, context: filters ? context : null, view } : null),
    [isActive, query, filters, context, view],
  );
  // The last matches stay up while the next are sought, so the text does not flicker.
  const shown = isActive && text !== undefined && outcome?.view === view ? outcome : null;
  if (outcome && !isActive) setOutcome(null);

  useAnswers<Question, Matches>('find', text, question, (reply, asked) => {
    const matches = 'answer' in reply ? reply.answer : null;
    const failure = 'failure' in reply ? reply.failure : null;
    const starts = matches?.starts ?? new Uint32Array();
    const top = !outcome && among?.startsAtEnd ? Infinity : readingOffset();
    const isPlaced = top > 0 && top < Infinity;
    // A step may have been taken since the last render, and must not be undone.
    setOutcome((now) => {
      const last = now?.view === asked.view ? now : null;
      const isSame = last?.query === asked.query;
      const from = last?.matches?.starts[last.current] ?? top;
      let current = countUpTo(starts, from - 1);
      if (current === starts.length)
        current = isSame || from === Infinity ? Math.max(current - 1, 0) : 0;
      const stays = isSame || (asked.query === linked && isPlaced);
      return {
        ...asked,
        matches,
        failure,
        current,
        visit: stays ? last?.visit : { offset: starts[current] },
      };
    });
  });

  function step(by: 1 | -1): void {
    if (!shown?.matches) return;
    const { starts } = shown.matches;
    const [count, next] = [starts.length, shown.current + by];
    const current = (next + count) % count;
    if (among?.hasMatchElsewhere && (next < 0 || next >= count)) among.stepOut(by);
    // Newer matches may have come since the last render, and must not be undone either.
    else if (count)
      setOutcome((now) => now && { ...now, current, visit: { offset: starts[current] } });
  }

  const isBusy = isActive && (shown?.query !== query || shown.context !== question?.context);
  return { ...state, change, outcome: shown, isBusy, step, among };
}

export type Find = ReturnType<typeof useFind>;
