// Looks for damage in a table and its indexes. Everything runs in transactions that are rolled back,
// the creation of an extension included, so the database is left as it was.
import { errorCode, reasonOf } from '../system-error';
import type { SqlSession } from './migrate';

/** Postgres's codes for corrupt data or indexes, and for a file that is missing or cannot be read. */
const DAMAGE_CODE = /^(?:XX00[012]|58P01|58030)$/;

const INDEXES = `
  SELECT indexrelid::regclass::text AS name, indisprimary AS "isPrimary",
    (SELECT string_agg(pg_get_indexdef(indexrelid, n, true), ', ' ORDER BY n)
     FROM generate_series(1, indnkeyatts) n) AS columns
  FROM pg_index JOIN pg_class c ON c.oid = indexrelid JOIN pg_am am ON am.oid = c.relam
  WHERE indrelid = $1::regclass AND indisvalid AND amname = 'btree' ORDER BY 1`;

interface Index {
  name: string;
  isPrimary: boolean;
  columns: string;
}

export interface TableCheck {
  faults: string[];
  /** False when amcheck could not be used, so that only the primary key was compared with the rows. */
  thorough: boolean;
}

async function rolledBack<T>(session: SqlSession, work: () => Promise<T>): Promise<T> {
  await session.exec('BEGIN ISOLATION LEVEL REPEATABLE READ');
  return work().finally(() => session.exec('ROLLBACK'));
}

/** Quoted where they need it. */
export async function tableNames(session: SqlSession): Promise<string[]> {
  const { rows } = await session.query<{ name: string }>(
    'SELECT quote_ident(tablename) AS name FROM pg_tables WHERE schemaname = current_schema() ORDER BY 1',
  );
  return rows.map(({ name }) => name);
}

/** A sound page in Postgres's memory would hide a damaged one on disk. */
export async function forgetCachedPages(session: SqlSession): Promise<void> {
  await rolledBack(session, () =>
    session.exec('CREATE EXTENSION pg_buffercache; SELECT pg_buffercache_evict_all()'),
  );
}

/** amcheck finds a row that an index lacks. This also finds entries whose rows have gone. */
async function compareCounts(session: SqlSession, table: string, key: Index) {
  async function count(plansOff: string[], order: string) {
    await session.exec(plansOff.map((plan) => `SET LOCAL enable_${plan} = off`).join(';'));
    const { rows } = await session.query<{ count: string }>(
      `SELECT count(*)::text AS count FROM (SELECT FROM ${table} ${order} OFFSET 0) found`,
    );
    await session.exec(plansOff.map((plan) => `SET LOCAL enable_${plan} = on`).join(';'));
    return rows[0]?.count;
  }
  const stored = await count(['indexscan', 'indexonlyscan', 'bitmapscan'], '');
  const indexed = await count(['seqscan', 'sort', 'incremental_sort'], `ORDER BY ${key.columns}`);
  if (stored !== indexed) return `it has ${stored} rows, and ${key.name} finds ${indexed}`;
}

export async function checkTable(session: SqlSession, table: string): Promise<TableCheck> {
  const faults = new Set<string>();
  async function attempt(check: () => Promise<string | undefined>) {
    const fault = await rolledBack(session, check).catch((error: unknown) => {
      if (DAMAGE_CODE.test(errorCode(error) ?? '')) return reasonOf(error);
      throw error;
    });
    if (fault) faults.add(fault);
  }
  async function amcheck(sql: string, ...parameters: string[]) {
    await session.exec('CREATE EXTENSION IF NOT EXISTS amcheck');
    return (await session.query<{ msg?: string }>(sql, parameters)).rows[0]?.msg;
  }

  const { rows: indexes } = await session.query<Index>(INDEXES, [table]);
  const key = indexes.find(({ isPrimary }) => isPrimary);
  if (key) await attempt(() => compareCounts(session, table, key));

  // This reads nothing, but fails if the role may not use the two functions.
  const thorough = await rolledBack(session, () =>
    amcheck('SELECT bt_index_check($1::regclass, true) FROM verify_heapam($1) LIMIT 0', table),
  ).then(
    () => true,
    () => false,
  );
  if (thorough) {
    await attempt(() => amcheck('SELECT msg FROM verify_heapam($1, true, true)', table));
    for (const { name } of indexes)
      await attempt(() => amcheck('SELECT bt_index_check($1::regclass, true)', name));
  }
  return { faults: [...faults], thorough };
}
