/** Packed into one string and two typed arrays, which pass between threads in a few milliseconds. */
export interface Cells {
  /** Every cell, each followed by a line break. */
  text: string;
  /** Where each cell starts in `text`, and then where that ends. */
  cellStarts: Uint32Array;
  /** The first cell of each row, and then the number of cells. */
  rowStarts: Uint32Array;
}

export interface Table extends Cells {
  /** The lines above the table, such as its title. */
  caption: string[];
  /** A guess at whether row 0 names the columns. */
  hasHeader: boolean;
  separator: string;
  /** `width` is in characters. */
  columns: { width: number; isNumeric: boolean }[];
}

export interface Arrangement {
  hasHeader: boolean;
  filter: string;
  sort: { column: number; isDescending: boolean } | null;
}

/** In characters. */
export const WIDEST_COLUMN = 40;

export const rowCount = ({ rowStarts }: Cells) => rowStarts.length - 1;

/** Empty past the end of a short row. */
export function cellAt({ text, cellStarts, rowStarts }: Cells, row: number, column: number) {
  const cell = (rowStarts[row] ?? 0) + column;
  if (cell >= (rowStarts[row + 1] ?? 0)) return '';
  return text.slice(cellStarts[cell], (cellStarts[cell + 1] ?? 0) - 1);
}

export function rowText({ text, cellStarts, rowStarts }: Cells, row: number): string {
  return text.slice(cellStarts[rowStarts[row] ?? 0], cellStarts[rowStarts[row + 1] ?? 0]);
}

/** As a spreadsheet names its columns: A to Z, then AA. */
export function columnLetters(column: number): string {
  const before = column < 26 ? '' : columnLetters(Math.floor(column / 26) - 1);
  return before + String.fromCharCode(65 + (column % 26));
}
