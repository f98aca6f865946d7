// Where a log's problems lie among the rows on show.
import type { RowList } from '../lines/row-list';
import type { Severity } from '../problems/verdict';
import { countUpTo } from '../text/numbers';

/** The rows at which problems start. */
export type Places = Record<Severity, Uint32Array>;

export interface Place {
  severity: Severity;
  row: number;
}

/** Those of `sorted` that a filter lets through. */
export function within(sorted: Uint32Array, filtered: Uint32Array): Uint32Array {
  const kept = new Uint32Array(Math.min(sorted.length, filtered.length));
  let [length, at] = [0, 0];
  for (const row of sorted) {
    while ((filtered[at] ?? Infinity) < row) at++;
    if (filtered[at] === row) kept[length++] = row;
  }
  return kept.subarray(0, length);
}

/** The first from `row` on, or the last up to it. Past either end it goes round to the other. */
export function nearest(sorted: Uint32Array, row: number, by: 1 | -1): number | undefined {
  return by === 1
    ? (sorted[countUpTo(sorted, row - 1)] ?? sorted[0])
    : sorted.at(countUpTo(sorted, row) - 1);
}

export interface Mark extends Place {
  /** How far down the list it is, from 0 to 1. */
  share: number;
}

export const MOST_MARKS = 100;

/** One for each stretch of the list that has a problem. A folded one is marked at its group's title. */
export function marksOf(places: Places, list: RowList): Mark[] {
  const marks: Mark[] = [];
  const stretch = Math.ceil(list.count / MOST_MARKS);
  for (let index = 0; index < list.count; index += stretch) {
    const end = index + stretch < list.count ? list.rowAt(index + stretch) : Infinity;
    for (const severity of ['error', 'warning'] as const) {
      const row = places[severity][countUpTo(places[severity], list.rowAt(index) - 1)];
      if (row === undefined || row >= end) continue;
      marks.push({ severity, row, share: (list.indexOf(row + 1) - 0.5) / list.count });
      break;
    }
  }
  return marks;
}
