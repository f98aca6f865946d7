import { countUpTo } from '../text/numbers';
import { rowCount, type Rows, rowStart } from '../text/rows';

/** The rows on show: all of them, or those that a filter or folding leaves. An index is a place in it. */
export class RowList {
  readonly count: number;

  constructor(
    readonly rows: Rows,
    private readonly only: Uint32Array | null,
  ) {
    // While a text changes, `only` may be that of a longer one.
    this.count = only ? countUpTo(only, rowCount(rows) - 1) : rowCount(rows);
  }

  rowAt(index: number): number {
    return this.only ? (this.only[index] ?? 0) : index;
  }

  /** The index of a row, or of the next one on show. */
  indexOf(row: number): number {
    return this.only ? countUpTo(this.only, row - 1) : row;
  }

  has(row: number): boolean {
    const index = this.indexOf(row);
    return index < this.count && this.rowAt(index) === row;
  }

  lengthAt(index: number): number {
    const row = this.rowAt(index);
    return rowStart(this.rows, row + 1) - rowStart(this.rows, row);
  }

  /** The text between two offsets, less the rows that are not on show. */
  textBetween(from: number, to: number): string {
    const { rows, only } = this;
    if (!only) return rows.text.slice(from, to);
    let text = '';
    for (const row of only) {
      const [start, end] = [rowStart(rows, row), rowStart(rows, row + 1)];
      if (end > from && start < to)
        text += rows.text.slice(Math.max(start, from), Math.min(end, to));
    }
    return text;
  }
}
