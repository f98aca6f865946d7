// A GIN index gives every match, in no order. So an entry also names the periods in which its paste
// was made, from one second up to a few years, and a search asks for one stretch of time after another.
import { SECOND } from '@/lib/shared/units/duration';

/** In seconds. */
const LENGTHS = Array.from({ length: 10 }, (_, level) => 8 ** level);

export const secondOf = (time: Date) => Math.floor(time.getTime() / SECOND);

const nameOf = (level: number, second: number) =>
  `${level}@${Math.floor(second / 8 ** level).toString(36)}`;

export function periodsAround(time: Date): string[] {
  return LENGTHS.map((_, level) => nameOf(level, secondOf(time)));
}

/** Periods that fill the time from `start` up to `end`. That is at least `seconds`, and less than twice. */
export function periodsBefore(end: number, seconds: number) {
  const periods: string[] = [];
  let start = end;
  while (end - start < seconds) {
    const level = LENGTHS.findLastIndex((length) => length <= seconds && start % length === 0);
    start -= 8 ** level;
    periods.push(nameOf(level, start));
  }
  return { periods, start };
}
