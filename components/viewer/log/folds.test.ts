import { expect, test } from 'vitest';
import { type Choices, Folds } from './folds';

/** One group inside another, then one that asks to start open. */
const GROUPS = Uint32Array.of(1, 6, 1, 3, 5, 1, 6, 9, 0);
const AT_FIRST: Choices = { all: null, rows: 10, byTitle: new Map() };

const folds = (choices = AT_FIRST, errors: number[] = []) =>
  new Folds(GROUPS, 10, Uint32Array.from(errors), choices);
const shown = ({ rows }: Folds) => rows && [...rows];

test('groups start as the log asks, unless they hold an error', () => {
  expect(shown(folds())).toEqual([0, 1, 6, 7, 8, 9]);
  expect(shown(folds(AT_FIRST, [2]))).toEqual([0, 1, 2, 3, 5, 6, 7, 8, 9]);
  expect(shown(folds(AT_FIRST, [4]))).toBeNull();
  expect(shown(folds({ ...AT_FIRST, all: true }, [4]))).toEqual([0, 1, 6, 9]);
});

test('a row is revealed by unfolding the groups around it, and no others', () => {
  expect(shown(folds(folds().revealing(4)))).toBeNull();
  expect(shown(folds(folds().revealing(3)))).toEqual([0, 1, 2, 3, 5, 6, 7, 8, 9]);
  expect(folds().revealing(1)).toBe(AT_FIRST);
});

test('a group that grows while it is watched stays open', () => {
  expect(shown(folds({ ...AT_FIRST, rows: 5 }))).toEqual([0, 1, 2, 3, 5, 6, 7, 8, 9]);
});
