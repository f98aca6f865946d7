import { NumberList } from '../text/numbers';
import { lineOfRow, rowAt, rowCount, rowOfLine, type Rows, isContinued } from '../text/rows';

export interface Query {
  text: string;
  isRegex: boolean;
  matchCase: boolean;
}

export interface Matches {
  starts: Uint32Array;
  ends: Uint32Array;
  /** Every row of every line that has a match. For a filter, the worker adds those around them. */
  rows: Uint32Array;
  lineCount: number;
}

function patternOf({ text, isRegex, matchCase }: Query): RegExp {
  const source = isRegex ? text : text.replace(/[\\^$.*+?()[\]{}|]/g, '\\$&');
  try {
    return new RegExp(source, matchCase ? 'gm' : 'gim');
  } catch {
    throw new Error('Not a valid regular expression.');
  }
}

export function countMatches(text: string, query: Query): number {
  let count = 0;
  for (const [found] of text.matchAll(patternOf(query))) if (found !== '') count++;
  return count;
}

export function search(rows: Rows, query: Query): Matches {
  const [starts, ends, matching] = [new NumberList(), new NumberList(), new NumberList()];
  let lineCount = 0;
  let nextRow = 0;

  for (const { index, 0: found } of rows.text.matchAll(patternOf(query))) {
    if (found === '') continue;
    const end = index + found.length;
    starts.push(index);
    ends.push(end);
    if (end <= (rows.starts[nextRow] ?? 0)) continue;

    let row = Math.max(nextRow, rowAt(rows, index));
    if (isContinued(rows, row)) row = rowOfLine(rows, lineOfRow(rows, row));
    for (; row < rowCount(rows); row++) {
      const startsLine = !isContinued(rows, row);
      if (startsLine && (rows.starts[row] ?? 0) >= end) break;
      if (startsLine) lineCount++;
      matching.push(row);
    }
    nextRow = row;
  }
  return { starts: starts.toArray(), ends: ends.toArray(), rows: matching.toArray(), lineCount };
}
