import { expect, test } from 'vitest';
import { formatCount } from './count';

test('a count is grouped as Intl groups it in English', () => {
  for (const count of [0, 7, 999, 1000, 12_345, 100_000, 2_000_001, Number.MAX_SAFE_INTEGER]) {
    expect(formatCount(count)).toBe(count.toLocaleString('en-US'));
  }
});
