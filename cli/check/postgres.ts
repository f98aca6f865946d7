import type { Config } from '@/lib/infra/config/config';
import type { PostgresConfig } from '@/lib/infra/config/stack-config';
import { refuseUnfinishedRestore } from '@/lib/infra/data-dir/unfinished-restore';
import { migrationState, requireMigrated, type SqlSession } from '@/lib/infra/db/migrate';
import { hasCitus, noReplicaWithCitus, undistributedTables } from '@/lib/infra/db/postgres/citus';
import { checkReplica, inspectServer, withSession } from '@/lib/infra/db/postgres/open-postgres';
import { installedFile } from '@/lib/infra/installed-file';
import { countOf } from '@/lib/shared/units/count';
import { type Outcome, type Site, those, type Trial } from './trial';

interface Facts {
  version: string;
  takesWrites: boolean;
  mayCreate: boolean;
  mayWrite: boolean;
  maxConnections: number;
}

const FACTS = `
  SELECT split_part(current_setting('server_version'), ' ', 1) AS version,
    current_setting('transaction_read_only') = 'off' AS "takesWrites",
    coalesce(has_schema_privilege(current_schema(), 'CREATE'), false) AS "mayCreate",
    coalesce(has_table_privilege(to_regclass('pastes'), 'INSERT'), true) AS "mayWrite",
    current_setting('max_connections')::int AS "maxConnections"`;

async function tablesToDistribute(session: SqlSession, { readOnly }: Config): Promise<string[]> {
  if (!(await hasCitus(session))) return [];
  if (readOnly) throw noReplicaWithCitus();
  return undistributedTables(session);
}

async function readMarker(session: SqlSession, name: string): Promise<string | null> {
  const sql = 'SELECT value FROM markers WHERE name = $1';
  return (await session.query<{ value: string }>(sql, [name])).rows[0]?.value ?? null;
}

async function tryPrimary(
  session: SqlSession,
  config: Config,
  { poolSize }: PostgresConfig,
): Promise<Outcome> {
  const folder = installedFile('prisma/migrations');
  const [facts] = (await session.query<Facts>(FACTS)).rows;
  if (!facts) throw new Error('Postgres gave no answer about itself.');
  const notDurable = !config.readOnly && (await inspectServer(session));
  const { isNew, pending } = await migrationState(session, folder);
  if (config.readOnly && isNew)
    throw new Error("The database is empty. Set DATABASE_URL to a replica of the home region's.");
  if (config.readOnly) await requireMigrated(session, folder);
  const isCurrent = pending.length === 0;
  if (isCurrent) await refuseUnfinishedRestore({ readMarker: (name) => readMarker(session, name) });
  const undistributed = isCurrent ? await tablesToDistribute(session, config) : [];

  const schema = isNew
    ? 'The first start will make its tables.'
    : isCurrent
      ? 'Its schema is up to date.'
      : `The next start will apply ${countOf(pending.length, 'migration')}.`;
  return {
    note: `Postgres ${facts.version} answers. ${schema}`,
    problems: those(
      !facts.takesWrites &&
        !config.readOnly &&
        'DATABASE_URL names a database that takes no writes. Name the primary, or set READ_ONLY for a second region.',
      !(facts.mayCreate && facts.mayWrite) &&
        !config.readOnly &&
        `The user in DATABASE_URL may not ${facts.mayCreate ? 'write to the tables' : 'create tables, which every start needs'}. Make it the owner of the database and its tables.`,
    ),
    warnings: those(
      notDurable,
      poolSize >= facts.maxConnections &&
        `Postgres takes only ${facts.maxConnections} connections, and each instance opens up to ${poolSize}. Lower DATABASE_POOL_SIZE.`,
      undistributed.length > 0 &&
        `Citus has not distributed ${undistributed.join(', ')}. Run \`pastewell shard --rebalance\`.`,
    ),
  };
}

export function installationIn(postgres: PostgresConfig) {
  return withSession(postgres, async (session) => {
    const { isNew } = await migrationState(session, installedFile('prisma/migrations'));
    if (isNew) return { isNew };
    const { rows } = await session.query<{ id: string; hasBodies: boolean }>(
      `SELECT id, EXISTS (SELECT FROM pastes WHERE body_key IS NOT NULL) AS "hasBodies" FROM installation`,
    );
    return { isNew, ...rows[0] };
  });
}

export function postgres({ config }: Site): Trial[] {
  const { postgres: settings, readOnly } = config;
  if (!settings) return [];
  const primary = () => withSession(settings, (session) => tryPrimary(session, config, settings));
  async function replica(of: PostgresConfig) {
    await checkReplica(of, readOnly);
    return { note: 'It follows the primary.' };
  }
  return [
    { name: 'Database', run: primary },
    ...(settings.replicaUrl ? [{ name: 'Replica', run: () => replica(settings) }] : []),
  ];
}
