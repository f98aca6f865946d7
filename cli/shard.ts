import { loadConfig } from '@/lib/infra/config/load-config';
import { migrate, type SqlSession } from '@/lib/infra/db/migrate';
import * as citus from '@/lib/infra/db/postgres/citus';
import { withSession } from '@/lib/infra/db/postgres/open-postgres';
import { installedFile } from '@/lib/infra/installed-file';
import { isStartupError, StartupError } from '@/lib/infra/startup-error';
import { reasonOf } from '@/lib/infra/system-error';
import { formatSize } from '@/lib/shared/units/size';
import { say } from './client/terminal';

const MAX_SHARDS = 1024;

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

  async function change(session: SqlSession): Promise<void> {
    if (postgres?.replicaUrl) throw citus.noReplicaWithCitus();
    await citus.installCitus(session);
    await migrate(session, installedFile('prisma/migrations'));
    await citus.nameCoordinator(session, coordinator, options.coordinator !== undefined);
    for (const worker of workers) await citus.addWorker(session, worker);
    if ((await citus.placement(session)).length === 0) {
      throw new StartupError('There are no workers yet. Name them with --worker HOST:PORT.');
    }
    for (const table of await citus.undistributedTables(session)) {
      say(`Distributing ${table}…`);
      await citus.distribute(session, table, shards);
    }
    await citus.dropLocalCopies(session);

    let said = -1;
    await citus.rebalance(session, (moved, moves) => {
      if (moved > said) say(`Moved ${(said = moved)} of ${moves} shards`);
    });
  }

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
