import { LRUCache } from 'lru-cache';
import type { Allowance } from '../config/abuse-config';

/** For each limit apart, so that a flood of one kind cannot push out the counts of another. */
const MAX_WINDOWS = 50_000;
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

export interface Window extends Usage {
  allowance: Allowance;
  key: string;
  unshared: number;
}

/** Counts in fixed windows, each of which starts with its first use. */
export class Counters {
  private readonly windows = new Map<string, LRUCache<string, Window>>();
  /** While the shared store is down, a quick count says little. */
  sharedIsDown = false;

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

  /** Null stands for a limit that does not apply. */
  addQuickly(window: Window | null, amount: number): void {
    if (!window) return;
    const { allowance, key } = window;
    window.used += amount;
    if (!this.shared || (window.unshared += amount) < allowance.limit * SHARE_EVERY) return;

    const { unshared } = window;
    window.unshared = 0;
    void this.addShared(allowance, key, unshared).then((usage) => {
      if (usage)
        Object.assign(window, { used: usage.used + window.unshared, endsAt: usage.endsAt });
    });
  }

  /** For reads, with `addQuickly`: it never waits, and lags the other instances a little. */
  windowOf(allowance: Allowance, key: string, now = this.now()): Window {
    const { name, windowMs } = allowance;
    let windows = this.windows.get(name);
    if (!windows) this.windows.set(name, (windows = new LRUCache({ max: MAX_WINDOWS })));
    const known = windows.get(key);
    if (known && now < known.endsAt && known.endsAt <= now + windowMs) return known;
    const window = { allowance, key, used: 0, unshared: 0, endsAt: now + windowMs };
    windows.set(key, window);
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
