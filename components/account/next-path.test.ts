import { expect, test } from 'vitest';
import { nextPath } from './next-path';

test.each(['/', '/settings#tokens', '/Abcd1234.ts?view=raw#L3'])('%s is kept', (path) => {
  expect(nextPath(path)).toBe(path);
});

test.each([
  undefined,
  [['/a', '/b']],
  '',
  'settings',
  'https://other.test/',
  'javascript:alert(1)',
  '//other.test',
  '//',
  '/\\other.test',
  '/\t/other.test',
  '/.//other.test',
  '/a/..//other.test',
  '/%2e//other.test',
  '/'.padEnd(2001, 'a'),
])('%j is not followed', (given) => {
  expect(nextPath(given)).toBeNull();
});
