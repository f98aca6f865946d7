import { expect, test } from 'vitest';
import { DAY, HOUR, MINUTE, SECOND } from './duration';
import { describeFromNow } from './from-now';

test.each([
  [1, 'in 1 second'],
  [90 * SECOND, 'in 90 seconds'],
  [10 * MINUTE - SECOND, 'in 10 minutes'],
  [30 * DAY - SECOND, 'in 30 days'],
  [365 * DAY, 'in 12 months'],
  [0, 'just now'],
  [-MINUTE, 'just now'],
  [-5 * MINUTE, '5 minutes ago'],
  [-36 * HOUR, '36 hours ago'],
  [-1000 * DAY, '3 years ago'],
])('%i ms from now is "%s"', (ms, said) => expect(describeFromNow(ms)).toBe(said));
