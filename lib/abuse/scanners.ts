import type { LimitFunction } from 'p-limit';
import type { Services } from '@/lib/infra/services';
import type { OutsideScanner } from './scan/outside/outside-scanner';
import type { Scanner } from './scan/scanner';

export type Check = 'clamd' | 'hash' | 'links';

export interface Scanners {
  own: Scanner;
  outside: Partial<Record<Check, OutsideScanner>>;
  /** Bounds how many bodies are in memory for scanning. */
  inTurn: LimitFunction;
}

declare module '@/lib/infra/services' {
  interface Services {
    /** Opened at start-up, after the rest, so that their thread stays out of Next's bundles. */
    scanners?: Scanners;
  }
}

export function scannersOf({ scanners }: Services): Scanners {
  if (!scanners) throw new Error('The scanners have not been opened.');
  return scanners;
}
