import { PrismaPg } from '@prisma/adapter-pg';
import pg from 'pg';
import { MINUTE } from '@/lib/shared/units/duration';
import type { PostgresConfig } from '../../config/stack-config';
import type { Logger } from '../../log/log';
import type { Connection } from '../database';
import { PrismaClient } from '../generated/client';
import { parseRows, type RunStatement } from '../statement';

export interface Pool extends Pick<Connection, 'prisma' | 'run' | 'runByIndex'> {
  close(): Promise<void>;
}

/** Lets the server's own limit come first, which spares the connection. */
const CLIENT_MARGIN_MS = 500;

/** The first passes the second on to Citus's workers. Without Citus it does nothing. */
const BY_INDEX = "SET LOCAL citus.propagate_set_commands = 'local'; SET LOCAL enable_seqscan = off";

/**
 * The driver takes these modes for `verify-full`, but prints a warning and says that its next
 * release will check less. It also takes libpq's `sslrootcert=system` for the name of a file.
 */
function withFullCheck(url: string): string {
  const spelled = url.replace(/(?<=[?&])sslrootcert=system(?=&|$)/, 'sslmode=verify-full');
  if (/[?&]uselibpqcompat=true/.test(url)) return spelled;
  return spelled.replace(/(?<=[?&]sslmode=)(?:prefer|require|verify-ca)(?=&|$)/, 'verify-full');
}

export function sessionOptions(url: string, { timeoutMs }: PostgresConfig): pg.ClientConfig {
  return {
    connectionString: withFullCheck(url),
    application_name: 'pastewell',
    connectionTimeoutMillis: timeoutMs,
    keepAlive: true,
  };
}

/**
 * A connection that is kept too long is closed. The driver's own `query_timeout` would hand it back
 * to the pool, perhaps inside a transaction, where the next caller's writes would never commit.
 */
function limitCheckouts(pool: pg.Pool, limitMs: number): void {
  const timers = new WeakMap<pg.PoolClient, NodeJS.Timeout>();
  pool.on('acquire', (client) => {
    const hangUp = () => client.connection.stream.destroy(new Error('Postgres took too long.'));
    timers.set(client, setTimeout(hangUp, limitMs));
  });
  pool.on('release', (_error, client) => clearTimeout(timers.get(client)));
}

export function connectPool(url: string, config: PostgresConfig, log: Logger): Pool {
  const { poolSize, timeoutMs } = config;
  const pool = new pg.Pool({
    ...sessionOptions(url, config),
    max: poolSize,
    idleTimeoutMillis: MINUTE,
    // Not as start-up parameters, which poolers refuse. The second frees a frozen instance's locks.
    // Prisma sends and reads times with no zone, and takes that to mean UTC.
    onConnect: (client) =>
      client.query(
        `SET statement_timeout = ${timeoutMs}; SET idle_in_transaction_session_timeout = ${timeoutMs};
         SET timezone = 'UTC'`,
      ),
  });
  limitCheckouts(pool, timeoutMs + CLIENT_MARGIN_MS);

  pool.on('error', (error) => log.warn({ error }, 'A database connection was lost'));

  const prisma = new PrismaClient({
    adapter: new PrismaPg(pool),
    errorFormat: 'minimal',
    transactionOptions: { maxWait: timeoutMs + CLIENT_MARGIN_MS, timeout: timeoutMs },
  });
  // Unnamed, since a pooler may not keep a prepared statement.
  const run: RunStatement = async (text, ...values) =>
    parseRows((await pool.query<object>(text, values)).rows);
  const runByIndex: RunStatement = async (text, ...values) => {
    const client = await pool.connect();
    // A lost connection also fails the query, but with no listener it would end the process.
    const ignore = () => {};
    let isClean = false;
    try {
      await client.on('error', ignore).query(`BEGIN; ${BY_INDEX}`);
      const { rows } = await client.query<object>(text, values);
      await client.query('COMMIT');
      isClean = true;
      return parseRows(rows);
    } finally {
      client.off('error', ignore).release(!isClean);
    }
  };
  return {
    prisma,
    run,
    runByIndex,
    async close() {
      await prisma.$disconnect();
      await pool.end();
    },
  };
}
