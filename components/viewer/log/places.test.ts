import { expect, test } from 'vitest';
import { RowList } from '../lines/row-list';
import { indexRows } from '../text/rows';
import { marksOf, MOST_MARKS, nearest, within } from './places';

const rows = indexRows('x\n'.repeat(10_000));
const list = (...numbers: number[]) => Uint32Array.from(numbers);

test('stepping goes round at both ends', () => {
  expect([nearest(list(2, 7), 3, 1), nearest(list(2, 7), 8, 1)]).toEqual([7, 2]);
  expect([nearest(list(2, 7), 6, -1), nearest(list(2, 7), -1, -1)]).toEqual([2, 7]);
});

test('marks are few, and an error outranks a warning beside it', () => {
  const warning = Uint32Array.from({ length: 10_000 }, (_, row) => row);
  const marks = marksOf({ error: list(5050), warning }, new RowList(rows, null));
  expect(marks).toHaveLength(MOST_MARKS);
  expect(marks[50]).toEqual({ severity: 'error', row: 5050, share: 0.50505 });
});

test('a folded error is marked at its title, and one that is filtered out is not marked', () => {
  const [only, error] = [list(0, 10, 500, 501), list(300, 501)];
  const shares = (error: Uint32Array) =>
    marksOf({ error, warning: list() }, new RowList(rows, only)).map(({ share }) => share);
  expect(shares(error)).toEqual([0.375, 0.875]);
  expect(shares(within(error, only))).toEqual([0.875]);
});
