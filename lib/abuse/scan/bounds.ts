import { MIB } from '@/lib/shared/units/size';

/** These count work and not time, so that a paste gets the same result on a busy machine. */
export const BOUNDS = {
  inputBytes: 10 * MIB,
  depth: 8,
  layers: 2000,
  decodedBytes: 16 * MIB,
  /** Well below `decodedBytes`, so that one bomb cannot hide what lies beside it. */
  inflatedBytes: 8 * MIB,
  yaraRuns: 64,
  matchesPerPattern: 1000,
  findings: 50,
  links: 50,
  linksPerHost: 5,
} as const;
