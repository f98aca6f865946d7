import { diffArrays } from 'diff';
import { SECOND } from '../units/duration';

export const COMPARE_LIMIT_MS = 10 * SECOND;
export const CONTEXT_LINES = 3;

/** Lines from `from`, counted from 0, up to but not including `to`. */
export interface Span {
  from: number;
  to: number;
}

/** The lines of one text that stand where these lines of the other stood. One side may be empty. */
export interface Change {
  before: Span;
  after: Span;
}

/** Each line keeps its ending, so that a changed or missing one is a change. */
export const splitLines = (text: string): string[] => text.match(/[^\n]*\n|[^\n]+/g) ?? [];

/**
 * The search takes time by the square of the number of changes. A line that the other text lacks
 * is changed for certain, so it is left out, which makes two logs with their own times cheap.
 */
function candidates(lines: number[], others: number[]) {
  const inOther = new Set(others);
  const places = [...lines.keys()].filter((at) => inOther.has(lines[at] ?? -1));
  return { places, lines: places.map((at) => lines[at]) };
}

/** Null if the changes were not found within `limitMs`. */
export function changedLines(
  before: string[],
  after: string[],
  { ignoresWhitespace = false, limitMs = COMPARE_LIMIT_MS } = {},
): Change[] | null {
  const numbers = new Map<string, number>();
  function numberOf(line: string): number {
    const key = ignoresWhitespace ? line.replace(/\s+/g, '') : line;
    if (!numbers.has(key)) numbers.set(key, numbers.size);
    return numbers.get(key) ?? -1;
  }
  const [old, current] = [before.map(numberOf), after.map(numberOf)];
  const [left, right] = [candidates(old, current), candidates(current, old)];
  const parts = diffArrays(left.lines, right.lines, { timeout: limitMs });
  if (!parts) return null;

  const changes: Change[] = [];
  let [inLeft, inRight, beforeAt, afterAt] = [0, 0, 0, 0];
  function match(beforeLine = before.length, afterLine = after.length): void {
    if (beforeLine > beforeAt || afterLine > afterAt) {
      const spans = { before: { from: beforeAt, to: beforeLine } };
      changes.push({ ...spans, after: { from: afterAt, to: afterLine } });
    }
    [beforeAt, afterAt] = [beforeLine + 1, afterLine + 1];
  }
  for (const { added, removed, count } of parts) {
    if (added) inRight += count;
    else if (removed) inLeft += count;
    else for (let n = 0; n < count; n++) match(left.places[inLeft++], right.places[inRight++]);
  }
  match();
  return changes;
}

/** Changes that lie close together, with the unchanged lines that are shown around them. */
export interface Hunk extends Change {
  changes: Change[];
}

export function hunksOf(changes: Change[], beforeLength: number): Hunk[] {
  const hunks: Hunk[] = [];
  for (const change of changes) {
    const { before, after } = change;
    const lead = Math.min(CONTEXT_LINES, before.from);
    const trail = Math.min(CONTEXT_LINES, beforeLength - before.to);
    let hunk = hunks.at(-1);
    if (!hunk || hunk.before.to < before.from - lead) {
      const start = (span: Span) => ({ from: span.from - lead, to: span.to });
      hunks.push((hunk = { before: start(before), after: start(after), changes: [] }));
    }
    hunk.changes.push(change);
    hunk.before.to = before.to + trail;
    hunk.after.to = after.to + trail;
  }
  return hunks;
}
