import { countOf } from '@/lib/shared/units/count';
import { MOST_PRINTED_ROWS } from '../lines/use-viewport';
import type { Arranged } from './arranger';
import { columnName, cut, marked } from './cell-text';
import { cellAt, type Table } from './table';

const MOST_COLUMNS = 20;
const MOST_CELLS = 30_000;
const MOST_CHARACTERS = 2000;

/** Paper does not scroll, so its cells wrap and are all drawn at once. */
export function PrintedTable({ table, shown }: { table: Table; shown: Arranged }) {
  const columns = table.columns.slice(0, MOST_COLUMNS);
  const rows = [
    ...shown.rows.subarray(0, Math.min(MOST_PRINTED_ROWS, MOST_CELLS / columns.length)),
  ];
  const isCut = rows.length < shown.rows.length || columns.length < table.columns.length;
  const cells = (Cell: 'th' | 'td', textAt: (column: number) => string) =>
    columns.map(({ isNumeric }, column) => (
      <Cell key={column} dir="auto" className={isNumeric ? 'numeric' : undefined}>
        {marked(cut(textAt(column), MOST_CHARACTERS))}
      </Cell>
    ));
  return (
    <div className="table-printed">
      {shown.filter.trim() && <p>Only the rows that match “{shown.filter}”.</p>}
      <table>
        <thead>
          <tr>{cells('th', (column) => columnName(table, shown, column))}</tr>
        </thead>
        <tbody>
          {rows.map((row) => (
            <tr key={row}>{cells('td', (column) => cellAt(table, row, column))}</tr>
          ))}
        </tbody>
      </table>
      {isCut && (
        <p>
          Printing stops after {countOf(rows.length, 'row')} and {countOf(columns.length, 'column')}
          . Download the paste for the rest.
        </p>
      )}
    </div>
  );
}
