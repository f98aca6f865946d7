import { batched } from '../async/batcher';
import type { Database, Paste, Replica } from '../db/database';
import { withTimeLimit } from '../async/time-limit';
import type { LoadRow } from './hot-cache';
import type { RedisCache } from './redis-cache';

const MAX_LOOKUP_BATCH = 500;

/** Lookups that arrive together share a query. */
export function finderIn(
  database: Pick<Database, 'findPastes'>,
): (id: string) => Promise<Paste | null> {
  return batched(async (ids) => {
    const rows = new Map((await database.findPastes(ids)).map((row) => [row.id, row]));
    return ids.map((id) => rows.get(id) ?? null);
  }, MAX_LOOKUP_BATCH);
}

interface Sources {
  db: Database;
  replica: Replica | null;
  shared: RedisCache | null;
}

/** What lies behind the hot cache: Redis, then the replica, then the primary. */
export function rowSource({ db, replica, shared }: Sources): LoadRow {
  const onPrimary = finderIn(db);
  const onReplica = replica && finderIn(replica);

  async function tryReplica(id: string, leastVersion: number): Promise<Paste | null> {
    if (!onReplica || replica.lagMs > replica.maxLagMs) return null;
    const paste = await withTimeLimit(replica.maxLagMs, [], () => onReplica(id)).catch(() => null);
    return paste && paste.version >= leastVersion ? paste : null;
  }

  return async (id, fromPrimary) => {
    const entry = fromPrimary ? null : await shared?.find(id);
    if (entry?.paste) return entry.paste;
    const paste =
      (fromPrimary ? null : await tryReplica(id, entry?.version ?? 0)) ?? (await onPrimary(id));
    if (paste) void shared?.offerRow(paste);
    return paste;
  };
}
