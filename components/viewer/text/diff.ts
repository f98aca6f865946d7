// Reads a unified diff without changing its text, so every line keeps its number.
import { type DiffKind, type DiffRow, diffRowAt, KINDS } from './diff-rows';
import { NumberList } from './numbers';
import { isContinued, rowCount, rowEnd, type Rows, rowStart, rowText } from './rows';
import { CHANGED, PLAIN, RunList } from './styles';

const HUNK = /^@@ -(\d+)(?:,(\d+))? \+(\d+)(?:,(\d+))? @@/;
const FILE = /^(?:diff |Index: |--- \S|\+\+\+ \S)/;
const MARKERS: Record<string, DiffKind> = { '+': 'added', '-': 'removed', ' ': 'kept', '': 'kept' };

/** Goes by each hunk's counts: a removed `-- comment` looks just like the header of a file. */
function lineReader(counted: boolean): (line: string) => DiffRow {
  let [before, after, oldLeft, newLeft] = [0, 0, 0, 0];
  const unnumbered = (kind: DiffKind) => ({ kind, before: 0, after: 0 });

  return (line) => {
    const marked = MARKERS[line.charAt(0)];
    if (marked && (oldLeft > 0 || newLeft > 0)) {
      if (marked !== 'added') oldLeft--;
      if (marked !== 'removed') newLeft--;
      return {
        kind: marked,
        before: marked === 'added' ? 0 : before++,
        after: marked === 'removed' ? 0 : after++,
      };
    }
    if (line.startsWith('@@')) {
      const counts = HUNK.exec(line)?.slice(1) ?? [];
      [before = 0, oldLeft = 0, after = 0, newLeft = 0] = counts.map((n) => Number(n ?? 1));
      return unnumbered('hunk');
    }
    if (FILE.test(line)) {
      oldLeft = newLeft = 0;
      return unnumbered('file');
    }
    return unnumbered(counted ? 'note' : (marked ?? 'kept'));
  };
}

/** What is left of two rows once the start and the end that they share are taken away. */
function changedParts(rows: Rows, removed: number, added: number): [number, number][] {
  const [old, now] = [rowText(rows, removed).slice(1), rowText(rows, added).slice(1)];
  const shortest = Math.min(old.length, now.length);
  let [head, tail] = [0, 0];
  while (head < shortest && old[head] === now[head]) head++;
  while (head + tail < shortest && old.at(-1 - tail) === now.at(-1 - tail)) tail++;
  // Whole words read better than parts of them, and a surrogate pair is never split.
  const inWord = (character = '') => /[\w\u0080-\uffff]/.test(character);
  while (head > 0 && inWord(old[head - 1]) && (inWord(old[head]) || inWord(now[head]))) head--;
  while (tail > 0 && inWord(old.at(-tail)) && [old, now].some((t) => inWord(t.at(-tail - 1)))) {
    tail--;
  }
  if (head + tail < shortest / 3) return [];
  return [removed, added].map((row) => [rowStart(rows, row) + 1 + head, rowEnd(rows, row) - tail]);
}

/** Marks what changed within lines, wherever some lines are replaced by as many. */
function markChanges(rows: Rows, diff: Uint32Array): Uint32Array {
  const runs = new RunList();
  const streak = (from: number, kind: DiffKind) => {
    let row = from;
    while (diffRowAt(diff, row).kind === kind) row++;
    return row - from;
  };
  for (let row = 0; row < rowCount(rows);) {
    const removed = streak(row, 'removed');
    const added = streak(row + removed, 'added');
    const pairs = Array.from({ length: removed === added ? added : 0 }, (_, n) =>
      changedParts(rows, row + n, row + removed + n),
    );
    for (const [from, to] of pairs.flat().sort(([a], [b]) => a - b)) {
      runs.set(from, { ...PLAIN, flags: CHANGED });
      runs.set(to, PLAIN);
    }
    row += Math.max(1, removed + added);
  }
  return runs.toArray();
}

export function readDiff(rows: Rows): { diff: Uint32Array; runs: Uint32Array } {
  const read = lineReader(/^@@ -\d/m.test(rows.text));
  const numbers = new NumberList();
  let line: DiffRow = { kind: 'note', before: 0, after: 0 };
  for (let row = 0; row < rowCount(rows); row++) {
    line = isContinued(rows, row) ? { ...line, before: 0, after: 0 } : read(rowText(rows, row));
    for (const value of [KINDS.indexOf(line.kind), line.before, line.after]) numbers.push(value);
  }
  const diff = numbers.toArray();
  return { diff, runs: markChanges(rows, diff) };
}
