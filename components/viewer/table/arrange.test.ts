import { expect, test } from 'vitest';
import { filterRows, sortRows } from './arrange';
import { Arranger } from './arranger';
import { readTable } from './read-table';
import { cellAt } from './table';

function sorted(cells, isDescending = false, separator = ',') {
  const lines = ['value', ...cells].map((cell) => `"${cell}"${separator}x`);
  const table = readTable(`sep=${separator}\n${lines.join('\n')}`, 'csv');
  const rows = sortRows(table, { hasHeader: true, sort: { column: 0, isDescending } });
  return [...rows].map((row) => cellAt(table, row, 0));
}

test.each([
  [['-10', '−2.5', '.5', '007', '9.25', '9.5', '1,234.5', '1e5']],
  [['-2,5', '0,25', '0,5', '10', '1 000,5', '1.234,5']],
  [['($30.00)', '4-', '$5', '12%', '€ 100', "1'000"]],
  [['-9007199254740993', '-9007199254740992', '9007199254740992', '9007199254740993']],
  [['apple', 'Banana', 'éclair', 'item 2', 'item 10']],
  [['9.0.0.1', '10.0.0.2', '10.0.0.10', '10.100.100.100']],
  [['1.2.3', '1.2.10', '1.10.11', '2.1.10']],
  [['2025-12-31', '2026-01-02 09:00', '2026-01-02 10:00']],
  [['31/12/2025', '02/01/2026', '01/02/2026']],
  [['12/31/2025 12:05 AM', '12/31/2025 9:00 AM', '12/31/2025 1:00 PM', '1/2/26']],
  [['02.01.2026', '01.02.2026']],
  [['31 Dec 2025', 'Jan 5, 2026', '01-Apr-26']],
])('%j is in order', (cells) => {
  expect(sorted(cells.toReversed())).toEqual(cells);
  expect(sorted(cells, true)).toEqual(cells.toReversed());
});

test('equal cells keep their order, and text and empty cells come last, either way', () => {
  const cells = ['', '7', 'n/a', '007', ' ', '10', '7.0', '1'];
  expect(sorted(cells)).toEqual(['1', '7', '007', '7.0', '10', 'n/a', '', ' ']);
  expect(sorted(cells, true)).toEqual(['10', '7', '007', '7.0', '1', 'n/a', '', ' ']);
});

test('a number that could be either goes by the separator', () => {
  expect(sorted(['1,234', '5'])).toEqual(['5', '1,234']);
  expect(sorted(['5', '1,234'], false, ';')).toEqual(['1,234', '5']);
});

const CITIES = readTable('city,n\nOslo,12\nZÜRICH,1\n.*,2\noslo,3\n', 'csv');

test.each([
  ['OSLO', [1, 4]],
  [' 3  osl', [4]],
  ['zu\u0308rich', [2]],
  ['.*', [3]],
  ['o12', []],
  ['city', []],
])('the filter %j keeps the rows that have all its words', (filter, rows) => {
  expect([...filterRows(CITIES, Uint32Array.of(1, 2, 3, 4), filter)]).toEqual(rows);
});

test('only the latest change is asked for next, and a failure puts the controls back', async () => {
  const asked = [];
  const arranger = new Arranger(
    CITIES,
    Uint32Array.of(1, 2, 3, 4),
    ({ filter }) => new Promise((resolve, reject) => asked.push({ filter, resolve, reject })),
  );
  for (const filter of ['o', 'os', 'osl']) arranger.change({ filter });
  await asked[0].resolve(Uint32Array.of(1, 4));
  expect(asked.map(({ filter }) => filter)).toEqual(['o', 'osl']);
  expect(arranger.read()).toMatchObject({ isBusy: true, shown: { filter: 'o' } });
  await asked[1].reject(new Error('It took too long.'));
  const failed = { isBusy: false, wanted: { filter: 'o' }, failure: 'It took too long.' };
  expect(arranger.read()).toMatchObject(failed);
});
