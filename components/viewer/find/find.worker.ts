import { findProblems } from '../problems/find-problems';
import type { Rows } from '../text/rows';
import { answerAboutRows } from '../workers/answer-about-rows';
import { type Query, search } from './search';
import { withSurroundings } from './surroundings';

export interface FindQuestion {
  query: Query;
  /** How many lines a filter shows around each match. Null if there is no filter. */
  context: number | null;
}

let read: { rows: Rows; traces: Uint32Array } | undefined;

answerAboutRows((rows, { query, context }: FindQuestion) => {
  const matches = search(rows, query);
  if (context === null || matches.rows.length === 0) return matches;
  if (read?.rows !== rows) read = { rows, traces: findProblems(rows).traces };
  return { ...matches, rows: withSurroundings(rows, matches.rows, read.traces, context) };
});
