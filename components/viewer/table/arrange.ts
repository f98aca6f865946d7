import { type Arrangement, cellAt, rowCount, rowText, type Table } from './table';
import { valuesOf } from './values';

const { compare } = new Intl.Collator(undefined, { numeric: true, sensitivity: 'accent' });

/** Each cell's place in the order: values, then text. Cells that are equal share a place. */
function placesOf(cells: string[], separator: string, direction: number): Uint32Array {
  const values = valuesOf(cells, separator);
  function order(a: number, b: number): number {
    const [x, y] = [values?.[a] ?? NaN, values?.[b] ?? NaN];
    if (isNaN(x) !== isNaN(y)) return isNaN(x) ? 1 : -1;
    if (!isNaN(x) && x !== y) return direction * (x - y);
    // Long ids can differ in digits that a double does not hold.
    if (Math.abs(x) <= Number.MAX_SAFE_INTEGER) return 0;
    return direction * (x < 0 ? -1 : 1) * compare(cells[a] ?? '', cells[b] ?? '');
  }
  const places = new Uint32Array(cells.length);
  let [place, previous] = [0, -1];
  for (const cell of [...cells.keys()].sort(order)) {
    if (previous >= 0 && order(previous, cell) !== 0) place++;
    places[cell] = place;
    previous = cell;
  }
  return places;
}

/** Stable, and with empty cells last, in either direction. */
export function sortRows(table: Table, { hasHeader, sort }: Arrangement): Uint32Array {
  const first = hasHeader ? 1 : 0;
  const rows = new Uint32Array(rowCount(table) - first).map((_, at) => first + at);
  if (!sort) return rows;

  const distinct = new Map<string, number>();
  const ids = Int32Array.from(rows, (row) => {
    const cell = cellAt(table, row, sort.column).trim();
    if (cell !== '' && !distinct.has(cell)) distinct.set(cell, distinct.size);
    return distinct.get(cell) ?? -1;
  });
  const places = placesOf([...distinct.keys()], table.separator, sort.isDescending ? -1 : 1);
  const keys = ids.map((id) => (id < 0 ? distinct.size : (places[id] ?? 0)));
  return rows.sort((a, b) => (keys[a - first] ?? 0) - (keys[b - first] ?? 0));
}

const folded = (text: string) => text.normalize().toLowerCase();

/** The rows that have every word of the filter, in any of their cells. Always a new array. */
export function filterRows(table: Table, rows: Uint32Array, filter: string): Uint32Array {
  const words = folded(filter).match(/\S+/g);
  if (!words) return rows.slice();
  return rows.filter((row) => {
    const text = folded(rowText(table, row));
    return words.every((word) => text.includes(word));
  });
}
