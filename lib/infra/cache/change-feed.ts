// Whoever changes a paste tells Redis at once, but may crash first, or be cut off from it. So every
// instance also reads recent changes from the database. The same reading, begun further back, is
// how Redis catches up after a fault.
import { MINUTE, SECOND } from '@/lib/shared/units/duration';
import type { Database } from '../db/database';
import type { Change } from '../db/queries/paste-rows';
import type { HotCache } from './hot-cache';
import { REDIS_LIFE_MS, type RedisCache } from './redis-cache';

export const FEED_EVERY_MS = 400;
/**
 * A change is stamped before it commits, and by another machine's clock. One that is slower
 * than this is left to the job behind `paste.ended`.
 */
const OVERLAP_MS = 3 * SECOND;
const CATCH_UP_MS = REDIS_LIFE_MS + MINUTE;
const PAGE = 1000;

interface Parts {
  db: Database;
  cache: HotCache;
  now(): number;
}

export class ChangeFeed {
  private readUpTo = -Infinity;
  private applied = new Set<string>();

  constructor(
    private readonly parts: Parts,
    private readonly shared: RedisCache,
  ) {}

  async applyNewChanges(): Promise<void> {
    const { shared } = this;
    const { faults, isTrusted } = shared;
    if (!isTrusted && !(await shared.probe())) return;

    const now = this.parts.now();
    const since = Math.max(
      now - CATCH_UP_MS,
      isTrusted ? Math.min(now, this.readUpTo) - OVERLAP_MS : 0,
    );
    const seen = new Set<string>();
    for await (const page of this.changesSince(since)) {
      const named = page.map((change) => ({ change, name: `${change.id} ${change.version}` }));
      const fresh = named.filter(({ name }) => !isTrusted || !this.applied.has(name));
      await Promise.all(fresh.map(({ change }) => this.apply(change)));
      if (shared.faults !== faults) return;
      for (const { name } of named) seen.add(name);
    }
    this.applied = seen;
    this.readUpTo = now;
    shared.trust(faults);
  }

  private async apply(change: Change): Promise<void> {
    await this.shared.raise(change);
    this.parts.cache.supersede(change);
  }

  private async *changesSince(since: number): AsyncIterable<Change[]> {
    let after: Omit<Change, 'version'> | undefined = { changedAt: new Date(since), id: '' };
    while (after) {
      const page: Change[] = await this.parts.db.changesAfter(after, PAGE);
      yield page;
      after = page[PAGE - 1];
    }
  }
}
