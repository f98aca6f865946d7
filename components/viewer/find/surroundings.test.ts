import { expect, test } from 'vitest';
import { indexRows } from '../text/rows';
import { withSurroundings } from './surroundings';

const around = (text: string, matching: number[], traces: number[], context: number) => [
  ...withSurroundings(
    indexRows(text),
    Uint32Array.from(matching),
    Uint32Array.from(traces),
    context,
  ),
];

test('context stops at both ends, and shows no line twice', () => {
  expect(around('x\n'.repeat(10), [0, 2, 9], [], 1)).toEqual([0, 1, 2, 3, 8, 9]);
});

test('a match anywhere in a trace brings all of it, and context goes around that', () => {
  expect(around('x\n'.repeat(12), [5], [0, 2, 3, 7], 0)).toEqual([3, 4, 5, 6]);
  expect(around('x\n'.repeat(12), [3, 5], [3, 7], 1)).toEqual([2, 3, 4, 5, 6, 7]);
});

test('context counts lines, and not the pieces of a long one', () => {
  const long = 'x'.repeat(3000);
  expect(around(`a\n${long}\nb\n${long}\nc`, [4], [], 1)).toEqual([1, 2, 3, 4, 5, 6, 7]);
});
