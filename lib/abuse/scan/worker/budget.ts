import { BOUNDS } from '../bounds';

type Resource = 'layers' | 'decodedBytes' | 'yaraRuns';

/** Enough to look at any file, and a few layers into it. */
const LEAST = 4;

/** What one scan may still spend. */
export class Budget {
  cutShort = false;
  private readonly remaining: Record<Resource, number>;

  constructor(share = 1) {
    const part = (bound: number) => Math.max(LEAST, Math.ceil(bound * share));
    this.remaining = {
      layers: part(BOUNDS.layers),
      decodedBytes: part(BOUNDS.decodedBytes),
      yaraRuns: part(BOUNDS.yaraRuns),
    };
  }

  left(resource: Resource): number {
    return this.remaining[resource];
  }

  /** Returns how much of `amount` was granted. */
  spend(resource: Resource, amount = 1): number {
    const granted = Math.min(amount, this.remaining[resource]);
    this.remaining[resource] -= granted;
    if (granted < amount) this.cutShort = true;
    return granted;
  }
}
