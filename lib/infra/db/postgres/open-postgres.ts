import pg from 'pg';
import type { PostgresConfig } from '../../config/stack-config';
import { installedFile } from '../../installed-file';
import { createLogger, type Logger } from '../../log/log';
import { StartupError } from '../../startup-error';
import type { Connection, OpenDatabase } from '../database';
import { migrate, migrationState, requireMigrated, type SqlSession } from '../migrate';
import { hasCitus, noReplicaWithCitus } from './citus';
import { connectionAdvice } from './connection-errors';
import { connectPool, sessionOptions } from './pool';
import { WatchedReplica } from './replica';

async function connect(config: PostgresConfig): Promise<pg.Client> {
  try {
    // Making the client reads the URL's files. The query in hand reports a lost connection.
    const client = new pg.Client(sessionOptions(config.url, config)).on('error', () => {});
    await client.connect().catch((error: unknown) => {
      // A server that is still waiting for a password would otherwise keep a command running.
      client.connection.stream.destroy();
      throw error;
    });
    return client;
  } catch (error) {
    throw new StartupError(connectionAdvice(error, 'DATABASE_URL'));
  }
}

/** One connection with no limit on its statements, for work that changes or checks the schema. */
export async function withSession<T>(
  config: PostgresConfig,
  work: (session: SqlSession) => Promise<T>,
): Promise<T> {
  const client = await connect(config);
  const session: SqlSession = {
    exec: (sql) => client.query(sql),
    query: async <Row>(sql: string, parameters?: unknown[]) => ({
      rows: (await client.query(sql, parameters)).rows as Row[],
    }),
  };
  return work(session).finally(() => client.end());
}

/** Throws if the server cannot be used. Returns a warning, or null. */
export async function inspectServer(session: SqlSession): Promise<string | null> {
  const { rows } = await session.query<{ utf8: boolean; durable: boolean }>(
    `SELECT current_setting('server_encoding') = 'UTF8' AS utf8,
       'off' NOT IN (current_setting('fsync'), current_setting('synchronous_commit')) AS durable`,
  );
  if (!rows[0]?.utf8) {
    throw new StartupError("The database must be in UTF-8. Create it with ENCODING 'UTF8'.");
  }
  if (rows[0].durable) return null;
  return 'Postgres has fsync or synchronous_commit off, so a crash can lose acknowledged pastes. Turn both on.';
}

async function prepare(session: SqlSession, log: Logger): Promise<void> {
  const warning = await inspectServer(session);
  if (warning) log.warn(warning);
  const applied = await migrate(session, installedFile('prisma/migrations'));
  if (applied.length > 0) log.info({ applied }, 'Migrated the database');
}

/** Throws what keeps DATABASE_REPLICA_URL from being read, if anything does. */
export async function checkReplica(config: PostgresConfig, readOnly = false): Promise<void> {
  if (config.replicaUrl === null) return;
  const { isNew } = await withSession(config, async (session) => {
    if (await hasCitus(session)) throw noReplicaWithCitus();
    return migrationState(session, installedFile('prisma/migrations'));
  });
  const log = createLogger('silent');
  const primary = connectPool(config.url, config, log);
  const standby = connectPool(config.replicaUrl, config, log);
  try {
    const replica = new WatchedReplica(primary, standby, { readOnly });
    // Before the first start there are no tables to compare.
    await (isNew ? replica.requireStandby() : replica.requireInUse(config.timeoutMs));
  } finally {
    await Promise.all([primary.close(), standby.close()]);
  }
}

export async function openPostgres<Queries>(
  queriesOn: (connection: Connection) => Queries,
  config: PostgresConfig,
  log: Logger,
  readOnly = false,
): Promise<OpenDatabase<Queries>> {
  await withSession(config, async (session) => {
    if ((config.replicaUrl !== null || readOnly) && (await hasCitus(session)))
      throw noReplicaWithCitus();
    await (readOnly
      ? requireMigrated(session, installedFile('prisma/migrations'))
      : prepare(session, log));
  });
  const primary = connectPool(config.url, config, log);
  const standby = config.replicaUrl === null ? null : connectPool(config.replicaUrl, config, log);
  const replica = standby && new WatchedReplica(primary, standby, { readOnly });
  const closing = new AbortController();
  const watching = replica?.watch(log, closing.signal);

  return {
    db: queriesOn({ ...primary, withSession: (work) => withSession(config, work) }),
    replica,
    async close() {
      closing.abort();
      await watching;
      await Promise.all([primary.close(), standby?.close()]);
    },
  };
}
