import { LRUCache } from 'lru-cache';
import type { Allowance } from './config/abuse-config';

const MAX_WINDOWS = 200_000;
/** A quick count is shared each time it grows by this part of its limit. */
const SHARE_EVERY = 0.05;

export interface Usage {
  used: number;
  endsAt: number;
}

/** Adds to a count that all instances share, and returns it with the time that its window has left. */
export type SharedAdd = (
  allowance: Allowance,
  key: string,
  amount: number,
) => Promise<{ used: number; leftMs: number }>;

interface Window extends Usage {
  unshared: number;
}

/** Counts in fixed windows, each of which starts with its first use. */
export class Counters {
  private readonly windows = new LRUCache<string, Window>({ max: MAX_WINDOWS });
  private sharedIsDown = false;

  constructor(
    private readonly now: () => number,
    private readonly shared: SharedAdd | null,
  ) {}

  /** Exact across instances. While the shared store is down, each keeps to the limit by itself. */
  async add(allowance: Allowance, key: string, amount = 1): Promise<Usage> {
    const window = this.windowOf(allowance, key);
    window.used = Math.max(0, window.used + amount);
    const local = { used: window.used, endsAt: window.endsAt };
    return (await this.addShared(allowance, key, amount)) ?? local;
  }

  /** For reads: it never waits, and lags the other instances a little. Null means that it is not known. */
  peek(allowance: Allowance, key: string): Usage | null {
    return this.sharedIsDown ? null : this.windowOf(allowance, key);
  }

  addQuickly(allowance: Allowance, key: string, amount: number): void {
    const window = this.windowOf(allowance, key);
    window.used += amount;
    if (!this.shared || (window.unshared += amount) < allowance.limit * SHARE_EVERY) return;

    const { unshared } = window;
    window.unshared = 0;
    void this.addShared(allowance, key, unshared).then((usage) => {
      if (usage)
        Object.assign(window, { used: usage.used + window.unshared, endsAt: usage.endsAt });
    });
  }

  private windowOf({ name, windowMs }: Allowance, key: string): Window {
    const [now, id] = [this.now(), `${name} ${key}`];
    const known = this.windows.get(id);
    if (known && now < known.endsAt && known.endsAt <= now + windowMs) return known;
    const window = { used: 0, unshared: 0, endsAt: now + windowMs };
    this.windows.set(id, window);
    return window;
  }

  private async addShared(
    allowance: Allowance,
    key: string,
    amount: number,
  ): Promise<Usage | null> {
    if (!this.shared) return null;
    const total = await this.shared(allowance, key, amount).catch(() => null);
    this.sharedIsDown = total === null;
    return total && { used: total.used, endsAt: this.now() + total.leftMs };
  }
}
