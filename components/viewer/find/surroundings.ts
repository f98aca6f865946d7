import { NumberList } from '../text/numbers';
import { isContinued, rowCount, type Rows } from '../text/rows';

/** The matching rows, every stack trace that has one, and `context` lines around each of those. */
export function withSurroundings(
  rows: Rows,
  matching: Uint32Array,
  traces: Uint32Array,
  context: number,
): Uint32Array {
  const shown = new NumberList();
  const count = rowCount(rows);
  // The row after the last that is shown, and the same without its context.
  let [done, matchedTo] = [0, 0];
  let trace = 0;

  for (const row of matching) {
    if (row < matchedTo) continue;
    while ((traces[trace + 1] ?? Infinity) <= row) trace += 2;
    const isInTrace = (traces[trace] ?? Infinity) <= row;
    let from = isInTrace ? (traces[trace] ?? row) : row;
    let to = isInTrace ? (traces[trace + 1] ?? row) : row + 1;
    while (isContinued(rows, to)) to++;
    matchedTo = to;
    for (let lines = 0; lines < context && from > done;) if (!isContinued(rows, --from)) lines++;
    for (let lines = 0; lines < context && to < count;) if (!isContinued(rows, ++to)) lines++;
    for (let next = Math.max(from, done); next < to; next++) shown.push(next);
    done = to;
  }
  return shown.toArray();
}
