import type { LimitFunction } from 'p-limit';
import type { OutsideScanner } from './scan/outside/outside-scanner';
import type { Scanner } from './scan/scanner';

export type Check = 'clamd' | 'hash' | 'links';

export interface Scanners {
  own: Scanner;
  outside: Partial<Record<Check, OutsideScanner>>;
  /** Bounds how many bodies are in memory for scanning. */
  inTurn: LimitFunction;
}

export function scannersOf({
  abuse: { scanners },
}: {
  abuse: { scanners: Scanners | null };
}): Scanners {
  if (!scanners) throw new Error('The scanners have not been opened.');
  return scanners;
}
