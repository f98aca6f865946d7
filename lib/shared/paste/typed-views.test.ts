import { expect, test } from 'vitest';
import { typedViews } from './typed-views';

test.each([
  ['', 1],
  [' 3 ', 3],
  ['３', 3],
  ['1000', 1000],
  ['1,000', 1000],
  ['0', null],
  ['1001', null],
  ['1,5', null],
  ['1.000', null],
  ['1e2', null],
  ['-1', null],
  ['two', null],
])('a view limit typed as %j is %j', (typed, views) => {
  expect(typedViews(typed)).toBe(views);
});
