import { BOUNDS } from '../bounds';

type Resource = 'layers' | 'decodedBytes' | 'yaraRuns' | 'secretlintRuns';

/** What one scan may still spend. */
export class Budget {
  cutShort = false;
  private readonly remaining: Record<Resource, number> = { ...BOUNDS };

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
