// Citus moves rows through background processes. Where Postgres has no room to start one, it writes a
// line in that node's log, and Citus waits for ever.
import { StartupError } from '../../startup-error';
import type { SqlSession } from '../migrate';

/** Citus's upkeep of this database, and the process that takes a shard's changes. */
const ON_A_WORKER = 2;
/** That upkeep, the queue of moves, and one move. */
const ON_THE_COORDINATOR = 3;
/** Room for another database or extension, so that one restart is enough. */
const SPARE = 8;

/** Postgres does not say which processes count against the limit, so this names those that do not. */
const NOT_COUNTED = `^(client backend|autovacuum .*|background writer|checkpointer|wal ?(writer|sender|receiver|summarizer)|archiver|startup|slotsync worker|io worker|not initialized)$`;

/** Parallel queries soon give their processes back, and those of our own moves are in what is needed. */
const ROOM = `
  SELECT json_build_object(
    'allowed', current_setting('max_worker_processes')::int,
    'subscribers', current_setting('max_logical_replication_workers')::int,
    'taken', count(*))
  FROM pg_stat_activity
  WHERE backend_type !~ '${NOT_COUNTED}' AND backend_type <> 'parallel worker'
    AND NOT (datname IS NOT DISTINCT FROM current_database() AND backend_type ~* 'citus|logical replication')`;

interface Room {
  allowed: number;
  subscribers: number;
  taken: number;
}

/** Throws if any node lacks the processes that moving rows takes. One that is down fails the move itself. */
export async function requireProcesses(session: SqlSession): Promise<void> {
  const { rows } = await session.query<{ node: string; isWorker: boolean; result: string }>(
    `SELECT nodename || ':' || nodeport AS node, groupid <> 0 AS "isWorker", result
     FROM run_command_on_all_nodes($1) JOIN pg_dist_node USING (nodeid) WHERE success ORDER BY nodeid`,
    [ROOM],
  );
  const remedies = rows.flatMap(({ node, isWorker, result }) => {
    const { allowed, subscribers, taken } = JSON.parse(result) as Room;
    const needed = taken + (isWorker ? ON_A_WORKER : ON_THE_COORDINATOR);
    return [
      allowed < needed &&
        `On ${node}, max_worker_processes is ${allowed} and ${needed} are needed. Set it to ${needed + SPARE}.`,
      isWorker &&
        subscribers === 0 &&
        `On ${node}, max_logical_replication_workers is 0. Set it to 4.`,
    ].filter(Boolean);
  });
  if (remedies.length === 0) return;
  throw new StartupError(
    [
      'Postgres has too few background processes to move shards.',
      ...remedies,
      'Restart Postgres there, and run this again.',
    ].join('\n'),
  );
}
