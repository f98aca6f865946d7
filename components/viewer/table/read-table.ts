import Papa from 'papaparse';
import { formatCount } from '@/lib/shared/units/count';
import { NumberList } from '../text/numbers';
import {
  countTitleRows,
  guessSeparator,
  isMostly,
  SAMPLE_ROWS,
  type SampleRow,
  startsWithHeader,
  widthOf,
} from './layout';
import { type Table, WIDEST_COLUMN } from './table';
import { isNumber } from './values';

/** As in Excel. At their widest, these still fit in the widest element that a browser allows. */
export const MOST_COLUMNS = 16_384;

/** Excel's way to name the separator, on a line of its own. */
const SEPARATOR_LINE = /^"?sep=([^\n"])"?[\t;,|]*$/i;
const DOUBLE_WIDTH = /[\u1100-\u115f\u2e80-\ud7a3\uf900-\ufaff\uff00-\uff60]/g;

const QUOTE_FAULTS: Partial<Record<Papa.ParseError['code'], string>> = {
  MissingQuotes: 'opens a quote that is never closed.',
  InvalidQuotes:
    'starts a quoted cell that is not closed, or has a quote inside it that is not doubled ("").',
};

class QuoteError extends Error {}

function lineAt(text: string, offset: number): string {
  let line = 1;
  for (let at = 0; at < offset; at++) if (text[at] === '\n') line++;
  return `Line ${formatCount(line)}`;
}

interface Dialect {
  delimiter: string;
  hasQuoting: boolean;
}

/** Visits each row that is not empty, until `visit` returns false. */
function eachRow(text: string, dialect: Dialect, visit: (row: SampleRow) => boolean): void {
  let [start, followsGap] = [0, false];
  Papa.parse<string[]>(text, {
    delimiter: dialect.delimiter,
    newline: '\n',
    fastMode: !dialect.hasQuoting,
    step({ data: cells, errors: [error], meta }, parser) {
      if (error) {
        const fault = QUOTE_FAULTS[error.code] ?? error.message;
        throw new QuoteError(`${lineAt(text, error.index ?? start)} ${fault}`);
      }
      const width = widthOf(cells);
      if (width > MOST_COLUMNS) {
        const most = `A table can have up to ${formatCount(MOST_COLUMNS)}.`;
        throw new Error(`${lineAt(text, start)} has ${formatCount(width)} columns. ${most}`);
      }
      if (width > 0 && !visit({ cells, followsGap })) parser.abort();
      [start, followsGap] = [meta.cursor, width === 0];
    },
  });
}

function captionOf({ cells }: SampleRow, separator: string): string {
  // A spreadsheet pads a title's row. Without that, the separator is the title's own punctuation.
  const isPadded = widthOf(cells) < cells.length;
  return isPadded ? cells.filter(Boolean).join(' ') : cells.join(separator);
}

function readWith(text: string, dialect: Dialect): Table {
  const sample: SampleRow[] = [];
  eachRow(text, dialect, (row) => sample.push(row) < SAMPLE_ROWS);
  if (sample.length === 0) throw new Error('Every cell is empty.');
  const titles = sample.splice(0, countTitleRows(sample));

  const [cellStarts, rowStarts] = [new NumberList(), new NumberList()];
  const [lines, widths]: [string[], number[]] = [[], []];
  let [skipped, offset] = [0, 0];
  eachRow(text, dialect, ({ cells }) => {
    if (skipped++ < titles.length) return true;
    cells.length = widthOf(cells);
    rowStarts.push(cellStarts.length);
    cells.forEach((cell, column) => {
      cellStarts.push(offset);
      offset += cell.length + 1;
      const width = (widths[column] ??= 0);
      if (width === WIDEST_COLUMN || cell.length * 2 <= width) return;
      const needed = cell.slice(0, WIDEST_COLUMN).replace(DOUBLE_WIDTH, '__').length;
      widths[column] = Math.min(WIDEST_COLUMN, Math.max(width, needed));
    });
    lines.push(cells.join('\n'));
    return true;
  });
  rowStarts.push(cellStarts.length);
  cellStarts.push(offset);

  const body = sample.slice(1, 50);
  return {
    text: `${lines.join('\n')}\n`,
    cellStarts: cellStarts.toArray(),
    rowStarts: rowStarts.toArray(),
    caption: titles.map((row) => captionOf(row, dialect.delimiter)),
    hasHeader: startsWithHeader(sample),
    separator: dialect.delimiter,
    columns: widths.map((width, at) => ({ width, isNumeric: isMostly(isNumber, body, at) })),
  };
}

/**
 * People type `a, "b, c"`, where Papa would take the quotes for text and split the cell. Any other
 * space is kept as part of its cell, unless every separator has one after it.
 */
function withoutSpacing(text: string, separator: string): string {
  if (!',;|'.includes(separator) || !text.includes(`${separator} `)) return text;
  const mark = `[${separator}]`;
  const quoted = `(^|${mark}) *("[^"]*(?:""[^"]*)*")(?= *(?:${mark}|$))`;
  try {
    const unquoted = text.replace(new RegExp(quoted, 'gm'), '$1 _');
    const isSpaced = !new RegExp(`${mark}[^ \\n]`).test(unquoted);
    const spacing = isSpaced ? `${quoted}|(${mark}) ` : `${quoted}()`;
    return text.replace(new RegExp(spacing, 'gm'), '$1$2$3');
  } catch {
    // A cell with millions of quotes overflows the matcher's stack. Nobody typed that file.
    return text;
  }
}

/** Throws a sentence for the reader. Every line keeps its number on the way, so that it can be named. */
export function readTable(source: string, language: string): Table {
  const lines = source.replace(/^\ufeff/, '').replace(/\r(?:\r?\n)?/g, '\n');
  const [named = '', separator] = SEPARATOR_LINE.exec(lines.split('\n', 1)[0] ?? '') ?? [];
  const delimiter = separator ?? guessSeparator(lines, language === 'tsv' ? '\t' : ',');
  const text = withoutSpacing(lines.slice(named.length), delimiter);
  try {
    return readWith(text, { delimiter, hasQuoting: true });
  } catch (error) {
    // Spreadsheets quote cells between tabs. Databases do not, and their quotes are just text.
    if (delimiter !== '\t' || !(error instanceof QuoteError)) throw error;
    return readWith(text, { delimiter, hasQuoting: false });
  }
}
