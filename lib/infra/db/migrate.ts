// Prisma's own migration command needs an engine that it downloads. This applies the same files and
// keeps the same records, so `prisma migrate status` agrees with it.
import { randomUUID } from 'node:crypto';
import fs from 'node:fs';
import path from 'node:path';
import { sha256Hex } from '../crypto/digest';
import { StartupError } from '../startup-error';
import { statementsOf } from './sql-statements';

/** One database session. */
export interface SqlSession {
  /** Runs any number of statements. */
  exec(sql: string): Promise<unknown>;
  query<Row>(sql: string, parameters?: unknown[]): Promise<{ rows: Row[] }>;
}

/** Lends a session that has no limit on its statements. */
export type WithSession = <T>(work: (session: SqlSession) => Promise<T>) => Promise<T>;

interface Migration {
  name: string;
  sql: string;
  checksum: string;
}

/** The advisory lock that Prisma's own migrations take. */
const LOCK = 72707369;

const CREATE_RECORDS = `
  CREATE TABLE IF NOT EXISTS _prisma_migrations (
    id VARCHAR(36) PRIMARY KEY,
    checksum VARCHAR(64) NOT NULL,
    finished_at TIMESTAMPTZ,
    migration_name VARCHAR(255) NOT NULL,
    logs TEXT,
    rolled_back_at TIMESTAMPTZ,
    started_at TIMESTAMPTZ NOT NULL DEFAULT now(),
    applied_steps_count INTEGER NOT NULL DEFAULT 0
  )`;

export function migrationNames(folder: string): string[] {
  return fs
    .readdirSync(folder, { withFileTypes: true })
    .filter((entry) => entry.isDirectory())
    .map(({ name }) => name)
    .sort();
}

function readMigrations(folder: string): Migration[] {
  return migrationNames(folder).map((name) => {
    const sql = fs.readFileSync(path.join(folder, name, 'migration.sql'), 'utf8');
    return { name, sql, checksum: sha256Hex(sql) };
  });
}

async function pendingMigrations(session: SqlSession, all: Migration[]): Promise<Migration[]> {
  const { rows } = await session.query<{ name: string; checksum: string }>(
    `SELECT migration_name AS name, checksum FROM _prisma_migrations
     WHERE finished_at IS NOT NULL AND rolled_back_at IS NULL`,
  );
  for (const applied of rows) {
    const known = all.find(({ name }) => name === applied.name);
    if (!known) {
      throw new StartupError(
        `The database is from a newer Pastewell (it has migration ${applied.name}). Run that version or a later one.`,
      );
    }
    if (known.checksum !== applied.checksum) {
      throw new StartupError(
        `Migration ${applied.name} has been edited since it was applied. Restore the original file.`,
      );
    }
  }
  return all.filter(({ name }) => !rows.some((applied) => applied.name === name));
}

async function apply(session: SqlSession, { name, sql, checksum }: Migration): Promise<void> {
  await session.exec('BEGIN');
  try {
    // Citus needs this to change a type and a distributed table together. Without Citus it does nothing.
    await session.exec("SET LOCAL citus.multi_shard_modify_mode = 'sequential'");
    // One at a time, since Citus sends its workers the whole text that a schema change came in.
    for (const statement of statementsOf(sql)) await session.exec(statement);
    await session.query(
      `INSERT INTO _prisma_migrations (id, checksum, migration_name, finished_at, applied_steps_count)
       VALUES ($1, $2, $3, now(), 1)`,
      [randomUUID(), checksum, name],
    );
    await session.exec('COMMIT');
  } catch (error) {
    await session.exec('ROLLBACK');
    throw error;
  }
}

/** What `migrate` would do. It changes nothing. */
export async function migrationState(session: SqlSession, folder: string) {
  const all = readMigrations(folder);
  const { rows } = await session.query<{ recorded: boolean }>(
    "SELECT to_regclass('_prisma_migrations') IS NOT NULL AS recorded",
  );
  const pending = rows[0]?.recorded ? await pendingMigrations(session, all) : all;
  return { isNew: pending.length === all.length, pending: pending.map(({ name }) => name) };
}

/** Applies what is pending, each whole or not at all, and returns their names. */
export async function migrate(
  session: SqlSession,
  folder: string,
  { except = [] }: { except?: string[] } = {},
): Promise<string[]> {
  await session.query('SELECT pg_advisory_lock($1)', [LOCK]);
  try {
    await session.exec(CREATE_RECORDS);
    const wanted = readMigrations(folder).filter(({ name }) => !except.includes(name));
    const pending = await pendingMigrations(session, wanted);
    for (const migration of pending) await apply(session, migration);
    return pending.map(({ name }) => name);
  } finally {
    await session.query('SELECT pg_advisory_unlock($1)', [LOCK]);
  }
}

/** For an instance that may not change the database, and so cannot run ahead of it. */
export async function requireMigrated(session: SqlSession, folder: string): Promise<void> {
  const [pending] = await pendingMigrations(session, readMigrations(folder));
  if (pending)
    throw new StartupError(
      `The database is missing migration ${pending.name}. Upgrade the home region first.`,
    );
}
