import { setTimeout as sleep } from 'node:timers/promises';
import { loadConfig } from '@/lib/infra/config/load-config';
import type { PostgresConfig } from '@/lib/infra/config/stack-config';
import { migrate, type SqlSession } from '@/lib/infra/db/migrate';
import * as citus from '@/lib/infra/db/postgres/citus';
import { requireProcesses } from '@/lib/infra/db/postgres/citus-processes';
import { withSession } from '@/lib/infra/db/postgres/open-postgres';
import { installedFile } from '@/lib/infra/installed-file';
import { isStartupError, StartupError } from '@/lib/infra/startup-error';
import { reasonOf } from '@/lib/infra/system-error';
import { SECOND } from '@/lib/shared/units/duration';
import { formatSize } from '@/lib/shared/units/size';
import { say } from './client/terminal';

const MAX_SHARDS = 1024;
const REPORT_EVERY_MS = 15 * SECOND;

export interface ShardOptions {
  worker?: string[];
  coordinator?: string;
  shards: string;
  rebalance?: boolean;
}

function parseNode(text: string): citus.Node {
  const url = /^[\w.:[\]-]+$/.test(text) ? URL.parse(`postgres://${text}`) : null;
  if (!url?.hostname)
    throw new StartupError('Give each node as HOST:PORT, such as worker1.example.com:5432.');
  return { host: url.hostname.replace(/^\[|\]$/g, ''), port: Number(url.port || 5432) };
}

async function describe(session: SqlSession): Promise<string> {
  const workers = (await citus.hasCitus(session)) ? await citus.placement(session) : [];
  if (workers.length === 0)
    return 'Nothing is sharded. To begin, name the workers with --worker HOST:PORT.';
  const lines = workers.map(
    ({ host, port, shards, bytes }) => `${host}:${port}\t${shards} shards\t${formatSize(bytes)}`,
  );
  const left = await citus.undistributedTables(session);
  if (left.length > 0)
    lines.push(`Not distributed yet: ${left.join(', ')}. Run this with --rebalance.`);
  return lines.join('\n');
}

/**
 * Runs a step that may take hours, and says that it is still going. Something else can take a node's
 * last process meanwhile, so that is checked again, and the step is then cancelled.
 */
async function watched(
  postgres: PostgresConfig,
  session: SqlSession,
  doing: string,
  step: () => Promise<void>,
): Promise<void> {
  say(`${doing}…`);
  const { rows } = await session.query<{ pid: number }>('SELECT pg_backend_pid() AS pid');
  const [began, done] = [performance.now(), new AbortController()];
  async function watch(): Promise<void> {
    while (await sleep(REPORT_EVERY_MS, true, { signal: done.signal }).catch(() => false)) {
      say(`${doing}: ${Math.round((performance.now() - began) / SECOND)} s so far`);
      // A check that cannot be made is no reason to give up hours of copying.
      const shortage = await withSession(postgres, (other) =>
        requireProcesses(other).catch(async (error: unknown) => {
          if (!isStartupError(error)) return null;
          // Citus adds a function of the same name for a bigint.
          await other.query('SELECT pg_cancel_backend($1::int)', [rows[0]?.pid]);
          return error;
        }),
      ).catch(() => null);
      if (shortage) throw shortage;
    }
  }
  const watching = watch();
  // The reason for cancelling the step comes before the step's own error.
  await Promise.race([step(), watching]).finally(() => (done.abort(), watching));
}

/** With no option it changes nothing. Returns the placement. */
export async function shard(options: ShardOptions): Promise<string> {
  const { postgres } = loadConfig();
  if (!postgres)
    throw new StartupError(
      'Only Postgres can be sharded. Set DATABASE_URL to the database that the server uses.',
    );
  const workers = (options.worker ?? []).map(parseNode);
  const coordinator = parseNode(options.coordinator ?? new URL(postgres.url).host);
  const shards = Number(options.shards);
  if (!Number.isInteger(shards) || shards < 1 || shards > MAX_SHARDS) {
    throw new StartupError(`--shards takes a whole number from 1 to ${MAX_SHARDS}.`);
  }

  const change = async (session: SqlSession): Promise<void> => {
    if (postgres.replicaUrl) throw citus.noReplicaWithCitus();
    await citus.installCitus(session);
    await migrate(session, installedFile('prisma/migrations'));
    await citus.nameCoordinator(session, coordinator, options.coordinator !== undefined);
    for (const worker of workers) {
      say(`Adding ${worker.host}:${worker.port}…`);
      await citus.addWorker(session, worker);
    }
    if ((await citus.placement(session)).length === 0) {
      throw new StartupError('There are no workers yet. Name them with --worker HOST:PORT.');
    }
    await requireProcesses(session);
    await citus.withoutFastPath(session, async () => {
      for (const table of await citus.undistributedTables(session)) {
        await watched(postgres, session, `Distributing ${table}`, () =>
          citus.distribute(session, table, shards),
        );
      }
    });
    await citus.dropLocalCopies(session);

    let said = '';
    await watched(postgres, session, 'Rebalancing', () =>
      citus.rebalance(session, (moved, moves, retrying) => {
        const trouble = retrying
          ? `. A move failed, and will be tried again: ${retrying.trim()}`
          : '';
        const line = `Moved ${moved} of ${moves} shards${trouble}`;
        if (line !== said) say((said = line));
      }),
    );
  };

  return withSession(postgres, async (session) => {
    if (workers.length > 0 || options.rebalance) await change(session);
    return describe(session);
  }).catch((error: unknown) => {
    if (isStartupError(error)) throw error;
    throw new StartupError(
      `Postgres reported an error: ${reasonOf(error)}. Fix the cause, and run this again.`,
    );
  });
}
