const SEPARATORS = ['\t', ';', ',', '|'];

const MIN_ROWS = 3;
/** Fewer than this could line up by chance. */
const MIN_CELLS = 8;
const MOST_TITLE_ROWS = 8;
/** One row in so many may be longer than the header, or have under half its cells. */
const ROWS_PER_STRAY = 4;

/** The last one may be open still, where the sample ends. */
const QUOTED_CELL = /"(?<=(?:^|[\t;,|] ?)")[^"]*(?:""[^"]*)*(?:"(?=[\t;,|]|$)|(?![^]))/gm;
const CODE = /[={}<>]|\w\(|^\s*[[($*/@]|^#\w|\+\+;/;
/** A sentence or a statement has a space after its commas and semicolons, and a drawn table has bars. */
const NOT_A_HEADER = /[,;|] |^\|/;
const SPACED_NAMES = /^\w+(?:, \w+){2,}$/;
const NOT_A_NAME = /^\W*\d|[:;'"\\]|^\W+$/;
const MARKDOWN_RULE = /^[-: ]+\|[-:| ]+$/;
/** As in `cat a|sort|uniq`, `import os,sys` and `mov eax,1`. */
const COMMAND = /^\s*[a-z][a-z\d]* +[^\s,;|]/;
const LOG_ROW = /\b(?:TRACE|DEBUG|INFO|WARN|WARNING|ERROR|FATAL)\b|\d:\d\d:\d\d/;

/** The rows start with what would be its header. */
function isTable(rows: string[], separator: string, hasTitle: boolean): boolean {
  const [header = '', second = ''] = rows;
  const names = header.split(separator);
  const columns = names.length;
  if (names.filter((name) => name.trim() !== '').length < 2) return false;
  if (rows.length < MIN_ROWS || columns * rows.length < MIN_CELLS) return false;
  // Shell commands and Markdown have pipes too.
  if (separator === '|' && (columns < 3 || MARKDOWN_RULE.test(second))) return false;

  if (rows.every((row) => COMMAND.test(row))) return false;

  // The last row may have been cut short.
  const whole = rows.length > MIN_ROWS ? rows.slice(0, -1) : rows;
  const cellsIn = (row: string) => row.split(separator).length;
  const ragged = whole.filter((row) => cellsIn(row) !== columns);
  const strays = ragged.filter((row) => cellsIn(row) > columns || cellsIn(row) * 2 <= columns);
  if (strays.length * ROWS_PER_STRAY > whole.length) return false;
  if (ragged.some((row) => CODE.test(row))) return false;

  const isRegular = !hasTitle && ragged.length === 0;
  if (isRegular && ',\t'.includes(separator)) return !header.includes(';');
  // Logs, lists and indented code can pass the looser tests, but have no row of names.
  const isIndented = rows.filter((row) => /^\s/.test(row)).length * 2 > rows.length;
  if (isIndented || LOG_ROW.test(header)) return false;
  return isRegular || !names.some((name) => NOT_A_NAME.test(name));
}

function separatorOf(rows: string[]): string | undefined {
  const named = /^sep=(.)$/i.exec(rows[0] ?? '')?.[1];
  if (named) return rows[1]?.includes(named) ? named : undefined;

  for (const [at, row] of rows.slice(0, Math.min(MOST_TITLE_ROWS, rows.length / 2) + 1).entries()) {
    if (CODE.test(row)) return;
    if (NOT_A_HEADER.test(row) && !SPACED_NAMES.test(row)) continue;
    const found = SEPARATORS.find(
      (separator) => row.includes(separator) && isTable(rows.slice(at), separator, at > 0),
    );
    if (found) return found;
  }
}

/** `csv` or `tsv`, if the lines have about the same number of cells, but for a title above them. */
export function detectTable(lines: string[]): string | null {
  // Most code gives itself away at once, and this runs for every paste.
  if (/^(?!sep=)[^"]*?[={}<>]/i.test(lines[0] ?? '')) return null;
  const rows = lines
    .join('\n')
    .replace(QUOTED_CELL, '_')
    .replaceAll('\r', '\n')
    .split('\n')
    .filter((row) => /[^\s;,|]/.test(row));
  const separator = separatorOf(rows);
  return separator ? (separator === '\t' ? 'tsv' : 'csv') : null;
}
