import { countOf } from './count';
import { DAY, HOUR, MINUTE, SECOND, YEAR } from './duration';

/** Each unit is used from two of it upwards, so that rounding is never far out. */
const UNITS = [
  ['year', YEAR],
  ['month', 30 * DAY],
  ['day', DAY],
  ['hour', HOUR],
  ['minute', MINUTE],
] as const;

function describeSpan(ms: number): string {
  const [name, size] = UNITS.find(([, each]) => ms >= 2 * each) ?? ['second', SECOND];
  return countOf(Math.max(1, Math.round(ms / size)), name);
}

/** "in 3 days" for a time to come, and "5 minutes ago" or "just now" for one that has passed. */
export function describeFromNow(ms: number): string {
  if (ms > 0) return `in ${describeSpan(ms)}`;
  return -ms < 2 * MINUTE ? 'just now' : `${describeSpan(-ms)} ago`;
}
