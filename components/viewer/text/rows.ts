// A row is what gets drawn: a line, or one piece of a line too long to lay out at once.
// Rows count from 0 and lines from 1.
import { lineBreakOf } from '@/lib/shared/charsets/line-break';
import { countUpTo, countWhile, NumberList } from './numbers';

const LONGEST_WHOLE_LINE = 2048;
const PIECE_LENGTH = 1024;

export interface Rows {
  text: string;
  /** Where each row starts, and then where the text ends. */
  starts: Uint32Array;
  /** The rows that carry on the line of the row before. */
  continued: Uint32Array;
  /** The length of the longest row. */
  widest: number;
}

const isLowSurrogate = (unit: number) => (unit & 0xfc00) === 0xdc00;

export function indexRows(text: string): Rows {
  const lineBreak = lineBreakOf(text);
  const starts = new NumberList();
  const continued = new NumberList();
  let widest = 0;
  let at = 0;
  do {
    const found = text.indexOf(lineBreak, at);
    const end = found < 0 ? text.length : found;
    starts.push(at);
    if (end - at > LONGEST_WHOLE_LINE) {
      // The margin keeps a CRLF from becoming a piece of its own.
      while (end - at > PIECE_LENGTH + 2) {
        at += PIECE_LENGTH + Number(isLowSurrogate(text.charCodeAt(at + PIECE_LENGTH)));
        continued.push(starts.length);
        starts.push(at);
      }
      widest = Math.max(widest, PIECE_LENGTH);
    }
    widest = Math.max(widest, end - at);
    at = end + 1;
  } while (at < text.length);
  starts.push(text.length);
  return { text, starts: starts.toArray(), continued: continued.toArray(), widest };
}

export const rowCount = ({ starts }: Rows) => starts.length - 1;
export const lineCount = (rows: Rows) => rowCount(rows) - rows.continued.length;
export const rowStart = ({ starts, text }: Rows, row: number) => starts[row] ?? text.length;

export function isContinued({ continued }: Rows, row: number): boolean {
  return continued[countUpTo(continued, row) - 1] === row;
}

/** Where a row's text ends, before its line break. */
export function rowEnd(rows: Rows, row: number): number {
  const start = rowStart(rows, row);
  let end = rowStart(rows, row + 1);
  if (isContinued(rows, row + 1)) return end;
  if (end > start && rows.text[end - 1] === '\n') end--;
  if (end > start && rows.text[end - 1] === '\r') end--;
  return end;
}

export function rowText(rows: Rows, row: number): string {
  return rows.text.slice(rowStart(rows, row), rowEnd(rows, row));
}

export function rowAt(rows: Rows, offset: number): number {
  return Math.min(countUpTo(rows.starts, offset), rowCount(rows)) - 1;
}

export function lineOfRow({ continued }: Rows, row: number): number {
  return row + 1 - countUpTo(continued, row);
}

/** The first row of a line, or the number of rows for a line beyond the last. */
export function rowOfLine(rows: Rows, line: number): number {
  return countWhile(rowCount(rows), (row) => lineOfRow(rows, row) < line);
}
