import { expect, test } from 'vitest';
import { parseConfig } from '@/lib/infra/config/config';
import { GIB, KIB, MIB } from '@/lib/shared/units/size';
import { diskProblem } from './disk';

test.each([
  [100 * GIB, 6 * GIB, undefined],
  [100 * GIB, 5 * GIB, 'warning'],
  [10 * GIB, 2 * GIB, undefined],
  [10 * GIB, GIB, 'warning'],
  [10 * GIB, 256 * MIB + 20 * KIB, 'critical'],
  [10 * GIB, 0, 'critical'],
])('a disk of %d bytes with %d free is %s', (totalBytes, freeBytes, level) => {
  expect(diskProblem(parseConfig({}), { totalBytes, freeBytes })?.level).toBe(level);
});
