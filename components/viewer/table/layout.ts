// Guesses, from a file's first rows, what separates its cells and where its table starts.
import Papa from 'papaparse';
import { isValue } from './values';

export const SAMPLE_ROWS = 300;
const SAMPLE_CHARACTERS = 300_000;
const LONGEST_CAPTION = 20_000;
/** The earlier wins a tie, as it is less likely to be part of a value. */
const SEPARATORS = ['\t', ';', ',', '|'];

/** The number of cells, without the empty ones at the end. */
export const widthOf = (cells: string[]) => cells.findLastIndex((cell) => cell.trim() !== '') + 1;

function commonest(numbers: number[]): number {
  const counts = new Map<number, number>();
  for (const number of numbers) counts.set(number, (counts.get(number) ?? 0) + 1);
  return [...counts].sort((a, b) => b[1] - a[1] || b[0] - a[0])[0]?.[0] ?? 0;
}

/** The most rows in a run that it splits alike: all with a space after it, as in prose, or none. */
function longestRun(sample: string, delimiter: string): number {
  let [longest, run, wasSpaced] = [0, 0, false];
  Papa.parse<string[]>(sample, {
    delimiter,
    newline: '\n',
    preview: SAMPLE_ROWS,
    fastMode: delimiter === '\t' || undefined,
    step({ data: cells, errors }) {
      if (cells.length === 1 && widthOf(cells) === 0) return;
      const isSpaced = cells.slice(1).every((cell) => cell.startsWith(' '));
      run = cells.length === 1 || errors.length > 0 ? 0 : isSpaced === wasSpaced ? run + 1 : 1;
      [longest, wasSpaced] = [Math.max(longest, run), isSpaced];
    },
  });
  return longest;
}

/** Papa's own guess looks at ten rows, and is misled by a title or by decimal commas. */
export function guessSeparator(text: string, usual: string): string {
  // What is inside quotes says nothing of the separator, and may span lines.
  const sample = text
    .slice(0, SAMPLE_CHARACTERS)
    .replace(/(?<=^|[\t;,|] ?)"[^"]*(?:""[^"]*)*"(?=[\t;,|]|$)/gm, '_');
  const runs = SEPARATORS.map((separator) => longestRun(sample, separator));
  const longest = Math.max(...runs);
  const best = SEPARATORS[runs.indexOf(longest)] ?? usual;
  // A list of one column may have a semicolon or a pipe here and there.
  const isFirstSplit = sample.trimStart().split('\n', 1)[0]?.includes(best);
  return longest > 1 || isFirstSplit ? best : usual;
}

export interface SampleRow {
  cells: string[];
  followsGap: boolean;
}

export function isMostly(test: (cell: string) => boolean, rows: SampleRow[], column: number) {
  const filled = rows.map(({ cells }) => cells[column]?.trim() ?? '').filter(Boolean);
  return filled.filter(test).length * 2 > filled.length;
}

/** Whether a row has words over a column of values, and whether it has values of its own there. */
function compareWithNext(rows: SampleRow[], at: number) {
  const below = rows.slice(at + 1, at + 21);
  const over = (rows[at]?.cells ?? []).filter(
    (cell, column) => cell.trim() !== '' && isMostly(isValue, below, column),
  );
  const values = over.filter(isValue);
  return { namesValues: over.length > values.length * 2, values };
}

/** The number of rows above the table. */
export function countTitleRows(rows: SampleRow[]): number {
  const widths = rows.map(({ cells }) => widthOf(cells));
  const isComment = (at: number) => rows[at]?.cells[0]?.startsWith('# ') ?? false;
  const isHeader = (at: number) => compareWithNext(rows, at).namesValues;
  const usual = commonest(widths.filter((width, at) => width > 1 && !isComment(at)));
  const full = [...widths.keys()].filter((at) => (widths[at] ?? 0) >= usual && !isComment(at));

  // A title can be as wide as a narrow table, and then only the empty row under it sets it apart.
  const setApart = full
    .slice(0, 3)
    .find((at) => rows[at]?.followsGap && !rows[at + 1]?.followsGap && isHeader(at));
  let start = setApart ?? full[0] ?? 0;
  if (isComment(start - 1)) {
    if (widths[start - 1] === usual && !isHeader(start)) start--;
  } else if (!startsWithHeader(rows.slice(start))) {
    // The table's own first rows may be short.
    for (let at = start; at > 0 && !rows[at]?.followsGap && !isComment(at - 1); at--) {
      if ((widths[at - 1] ?? 0) * 2 > usual) start = at - 1;
    }
  }

  const split = rows.slice(start).filter(({ cells }) => cells.length > 1).length;
  const isList = split < 2 || split * 2 < rows.length - start;
  const length = rows.slice(0, start).reduce((sum, { cells }) => sum + cells.join().length, 0);
  return isList || length > LONGEST_CAPTION ? 0 : start;
}

export function startsWithHeader(rows: SampleRow[]): boolean {
  const { namesValues, values } = compareWithNext(rows, 0);
  if (namesValues || values.length === 0) return rows.length > 1 || !rows[0]?.cells.some(isValue);
  const areYears = values.length > 1 && values.every((cell) => /^(?:19|20)\d\d$/.test(cell));
  return areYears || rows[0]?.cells[0] === '';
}
