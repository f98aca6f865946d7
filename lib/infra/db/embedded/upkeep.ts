// Postgres leaves this work to background processes, and PGlite has none.
import type { PGlite } from '@electric-sql/pglite';
import { MIB } from '@/lib/shared/units/size';

/** Keeps the log within max_wal_size, and the replay after a crash to about a second. */
const CHECKPOINT_AFTER_BYTES = 16 * MIB;

const LOG_SINCE_CHECKPOINT = `
  SELECT pg_wal_lsn_diff(pg_current_wal_insert_lsn(), redo_lsn)::float8 AS bytes
  FROM pg_control_checkpoint()`;

/**
 * Autovacuum's own tests: a share of the rows has changed, or transaction ids need freezing. Inserts
 * do not count for search, whose statements gain nothing from a vacuum, which reads its whole index.
 */
const TABLES_TO_VACUUM = `
  SELECT c.oid::regclass::text AS name
  FROM pg_class c
  WHERE c.relkind = 'r' AND (
    pg_stat_get_dead_tuples(c.oid)
      + CASE WHEN c.relname = 'search_entries' THEN 0 ELSE pg_stat_get_ins_since_vacuum(c.oid) END
      > 1000 + 0.2 * greatest(c.reltuples, 0)
    OR age(c.relfrozenxid) > 200000000
  )`;

export interface Upkeep {
  checkpointed: boolean;
  vacuumed: string[];
}

export async function keepUp(pglite: PGlite): Promise<Upkeep> {
  await pglite.query('SELECT pg_stat_force_next_flush()');
  const tables = await pglite.query<{ name: string }>(TABLES_TO_VACUUM);
  const vacuumed = tables.rows.map(({ name }) => name);
  // A damaged table must not hold up the other tables, nor the checkpoint.
  const failures: unknown[] = [];
  for (const name of vacuumed) {
    // regclass has quoted the name.
    await pglite.exec(`VACUUM (ANALYZE) ${name}`).catch((error: unknown) => failures.push(error));
  }

  const log = await pglite.query<{ bytes: number }>(LOG_SINCE_CHECKPOINT);
  const checkpointed = (log.rows[0]?.bytes ?? 0) > CHECKPOINT_AFTER_BYTES;
  if (checkpointed) await pglite.exec('CHECKPOINT');
  if (failures.length > 0) throw failures[0];
  return { checkpointed, vacuumed };
}
