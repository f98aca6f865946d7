// Spreading the tables over Citus workers. Every step can be run again, and none stops the site.
import { setTimeout as sleep } from 'node:timers/promises';
import { SECOND } from '@/lib/shared/units/duration';
import { StartupError } from '../../startup-error';
import type { SqlSession } from '../migrate';

/** The first decides the shards. The others keep each row beside the paste that it concerns. */
export const DISTRIBUTED = {
  pastes: 'id',
  outbox: 'subject_id',
  audit: 'subject_id',
  reports: 'paste_id',
  search_entries: 'paste_id',
  idempotency_keys: 'key_hash',
};

export interface Node {
  host: string;
  port: number;
}

export interface Placement extends Node {
  shards: number;
  bytes: number;
}

async function valueOf<T>(
  session: SqlSession,
  sql: string,
  parameters?: unknown[],
): Promise<T | undefined> {
  return (await session.query<{ value: T }>(sql, parameters)).rows[0]?.value;
}

export async function hasCitus(session: SqlSession): Promise<boolean> {
  return Boolean(
    await valueOf(session, "SELECT true AS value FROM pg_extension WHERE extname = 'citus'"),
  );
}

export function noReplicaWithCitus(): StartupError {
  return new StartupError(
    'A replica of a Citus coordinator holds no pastes. Unset DATABASE_REPLICA_URL and READ_ONLY.',
  );
}

export async function installCitus(session: SqlSession): Promise<void> {
  const { rows } = await session.query<{ loaded: boolean; logical: boolean }>(
    `SELECT current_setting('shared_preload_libraries') ~ 'citus' AS loaded, current_setting('wal_level') = 'logical' AS logical`,
  );
  if (!rows[0]?.loaded || !rows[0].logical) {
    throw new StartupError(
      'Postgres must be started with shared_preload_libraries=citus and wal_level=logical, here and on every worker.',
    );
  }
  await session.exec('CREATE EXTENSION IF NOT EXISTS citus');
}

/** `address` is where the workers reach the coordinator. One that is already recorded stands. */
export async function nameCoordinator(
  session: SqlSession,
  address: Node,
  replace: boolean,
): Promise<void> {
  if (
    !replace &&
    (await valueOf(session, 'SELECT true AS value FROM pg_dist_node WHERE groupid = 0'))
  )
    return;
  await session.query('SELECT citus_set_coordinator_host($1, $2)', [address.host, address.port]);
}

export async function addWorker(session: SqlSession, { host, port }: Node): Promise<void> {
  await session.query('SELECT citus_add_node($1, $2)', [host, port]);
  await session.exec(
    "SELECT citus_set_node_property(nodename, nodeport, 'shouldhaveshards', false) FROM pg_dist_node WHERE groupid = 0",
  );
}

export async function undistributedTables(session: SqlSession): Promise<string[]> {
  const { rows } = await session.query<{ name: string }>(
    "SELECT logicalrelid::text AS name FROM pg_dist_partition WHERE partmethod = 'h'",
  );
  return Object.keys(DISTRIBUTED).filter((table) => !rows.some(({ name }) => name === table));
}

const FAST_PATH = 'citus.enable_fast_path_router_planner';

/**
 * Writes wait while a table switches to its new shards. Citus 14's fast path then sends a waiting
 * UPDATE or DELETE to no shard, and reports that no row matched. Without it the write fails, and so
 * its client is told to try again. Only ALTER SYSTEM reaches the connections that are already open.
 */
export async function withoutFastPath(
  session: SqlSession,
  work: () => Promise<void>,
): Promise<void> {
  async function alterSystem(change: string): Promise<void> {
    await session.query(`ALTER SYSTEM ${change}`);
    await session.query('SELECT pg_reload_conf()');
  }
  if (await valueOf(session, 'SELECT current_setting($1)::bool AS value', [FAST_PATH]))
    await alterSystem(`SET ${FAST_PATH} = off`);
  try {
    await work();
  } finally {
    // This also finds what an interrupted run left.
    const ALTERED = `SELECT true AS value FROM pg_file_settings
      WHERE name = $1 AND sourcefile LIKE '%postgresql.auto.conf'`;
    if (await valueOf(session, ALTERED, [FAST_PATH])) await alterSystem(`RESET ${FAST_PATH}`);
  }
}

/** Rows are copied by logical replication, so the table is read and written all the while. */
export async function distribute(
  session: SqlSession,
  table: string,
  shards: number,
): Promise<void> {
  const column = DISTRIBUTED[table as keyof typeof DISTRIBUTED];
  await (table === 'pastes'
    ? session.query(
        "SELECT create_distributed_table_concurrently($1, $2, colocate_with => 'none', shard_count => $3)",
        [table, column, shards],
      )
    : session.query(
        "SELECT create_distributed_table_concurrently($1, $2, colocate_with => 'pastes')",
        [table, column],
      ));
}

/** Citus leaves the old rows on the coordinator, where no erasure would ever reach them. */
export async function dropLocalCopies(session: SqlSession): Promise<void> {
  for (const table of Object.keys(DISTRIBUTED)) {
    if (await valueOf(session, 'SELECT pg_relation_size($1) > 0 AS value', [table])) {
      await session.query('SELECT truncate_local_data_after_distributing_table($1)', [table]);
    }
  }
}

/** The moves run in the database, and go on if this is interrupted. Citus retries one that fails. */
export async function rebalance(
  session: SqlSession,
  onProgress: (moved: number, moves: number, retrying: string | null) => void,
): Promise<void> {
  const job =
    (await valueOf(
      session,
      "SELECT job_id AS value FROM pg_dist_background_job WHERE job_type = 'rebalance' AND state IN ('scheduled', 'running')",
    )) ??
    (await valueOf(
      session,
      "SELECT citus_rebalance_start(rebalance_strategy => 'by_shard_count') AS value",
    ));
  while (job) {
    const { rows } = await session.query<{ status: string; message: string | null }>(
      'SELECT status::text, message FROM pg_dist_background_task WHERE job_id = $1',
      [job],
    );
    const failed = rows.find(({ status }) => status === 'error' || status === 'cancelled');
    if (failed)
      throw new StartupError(
        `A shard could not be moved (${failed.message}). Fix the cause, and run this again.`,
      );
    const moved = rows.filter(({ status }) => status === 'done').length;
    const retrying = rows.find(({ status, message }) => status === 'runnable' && message);
    onProgress(moved, rows.length, retrying?.message ?? null);
    if (moved === rows.length) return;
    await sleep(SECOND);
  }
}

export async function placement(session: SqlSession): Promise<Placement[]> {
  const { rows } = await session.query<Placement>(
    `SELECT node.nodename AS host, node.nodeport AS port,
       count(*) FILTER (WHERE shard.table_name = 'pastes'::regclass)::int AS shards,
       coalesce(sum(shard.shard_size), 0)::float8 AS bytes
     FROM pg_dist_node node LEFT JOIN citus_shards shard USING (nodename, nodeport)
     WHERE node.groupid <> 0 AND node.noderole = 'primary'
     GROUP BY node.nodeid, 1, 2 ORDER BY node.nodeid`,
  );
  return rows;
}
