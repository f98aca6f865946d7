import { answerWith } from '../../browser/answer';
import { filterRows, sortRows } from './arrange';
import { readTable } from './read-table';
import type { Arrangement, Table } from './table';

export interface TableQuestion {
  /** Only for a worker that has not had it. */
  source?: { text: string; language: string };
  /** Without one, the answer has the table too, arranged as in its file. */
  arrangement?: Arrangement;
}

export interface TableAnswer {
  table?: Table;
  rows: Uint32Array;
}

let table: Table;
/** Kept, so that typing a filter does not sort again. */
let sorted: { by: string; rows: Uint32Array } | undefined;

answerWith(({ source, arrangement }: TableQuestion): TableAnswer => {
  if (source) table = readTable(source.text, source.language);
  if (!arrangement) {
    const rows = sortRows(table, { hasHeader: table.hasHeader, filter: '', sort: null });
    // An answer's arrays are handed over, so it gets copies.
    const copies = { cellStarts: table.cellStarts.slice(), rowStarts: table.rowStarts.slice() };
    return { table: { ...table, ...copies }, rows };
  }
  const by = JSON.stringify([arrangement.hasHeader, arrangement.sort]);
  if (sorted?.by !== by) sorted = { by, rows: sortRows(table, arrangement) };
  return { rows: filterRows(table, sorted.rows, arrangement.filter) };
});
