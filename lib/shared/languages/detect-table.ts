const SEPARATORS = [
  ['tsv', '\t'],
  ['csv', ','],
] as const;

const MIN_ROWS = 3;
/** Fewer than this could line up by chance. */
const MIN_CELLS = 8;

/** Code has these in its first line, and a sentence has a space after its commas. */
const NOT_A_HEADER = /[;={}<>]|\w\(|, |[,\t]$/;

const unquoted = (line: string) => line.replace(/"[^"]*"/g, '_');

/** `csv` or `tsv`, if every line has the same number of cells. The last may have been cut short. */
export function detectTable(lines: string[]): string | null {
  const rows = lines.filter((line) => line !== '');
  if (rows.length < MIN_ROWS || NOT_A_HEADER.test(unquoted(rows[0] ?? ''))) return null;
  const whole = rows.length > MIN_ROWS ? rows.slice(0, -1) : rows;

  const found = SEPARATORS.find(([, separator]) => {
    const cellsIn = (row = '') => unquoted(row).split(separator).length;
    const columns = cellsIn(whole[0]);
    const isWideEnough = columns > 1 && columns * rows.length >= MIN_CELLS;
    return isWideEnough && whole.every((row) => cellsIn(row) === columns);
  });
  return found?.[0] ?? null;
}
