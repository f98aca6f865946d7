// Rows travel as Postgres's own JSON, by column name, so a new column needs no change here.
import type { Paste, Prisma, PrismaClient } from '@/lib/infra/db/generated/client';
import { ARCHIVED_TABLES, type ArchivedTable, type TableName } from '../archived-tables';
import { newEvent } from '@/lib/infra/db/queries/outbox';
import { changedAt } from '@/lib/pastes/queries/pastes';

export type Row = Record<string, unknown>;

/** What a restore changes in pastes, in the commit that inserts them. */
export interface Arrival {
  now: Date;
  /** The ending that pastes with views left get. Null leaves them readable. */
  burnEnding: Partial<Paste> | null;
  /** The scan of a paste made since then may be missing from the archive's outbox. */
  scanFrom: Date;
}

export const COLUMN_NAME = /^[a-z][a-z0-9_]{0,62}$/;

function columnList(names: string[]): string {
  if (!names.every((name) => COLUMN_NAME.test(name))) throw new Error('A column is misnamed.');
  return names.map((name) => `"${name}"`).join(', ');
}

/** A column that the rows lack gets its default. A row that is there already is left as it is. */
function insertRows(tx: Prisma.TransactionClient, table: TableName, rows: Row[]) {
  const { ofUser }: ArchivedTable = ARCHIVED_TABLES[table];
  const columns = columnList(Object.keys(rows[0] ?? {}));
  return tx.$executeRawUnsafe(
    `INSERT INTO "${table}" (${columns})
     SELECT ${columns} FROM json_populate_recordset(NULL::"${table}", $1::text::json)
     ${ofUser ? 'WHERE user_id IN (SELECT id FROM users)' : ''}
     ON CONFLICT DO NOTHING`,
    JSON.stringify(rows),
  );
}

export function archiveQueries(prisma: PrismaClient) {
  async function selectRows(table: TableName, where: string, values: unknown[], limit: number) {
    const found = await prisma.$queryRawUnsafe<{ json: string }[]>(
      `SELECT row_to_json(t)::text AS json FROM "${table}" t WHERE ${where}
       ORDER BY ${columnList(ARCHIVED_TABLES[table].key)} LIMIT ${Math.trunc(limit)}`,
      ...values,
    );
    return found.map(({ json }) => JSON.parse(json) as Row);
  }

  return {
    async lastMigration(): Promise<string> {
      const [row] = await prisma.$queryRaw<{ name: string }[]>`
        SELECT max(migration_name COLLATE "C")::text AS name FROM _prisma_migrations
        WHERE finished_at IS NOT NULL AND rolled_back_at IS NULL`;
      return row?.name ?? '';
    },

    /** In the order of the primary key. */
    async exportRows(table: TableName, after: Row | null, limit: number): Promise<Row[]> {
      const { key, only = 'true' }: ArchivedTable = ARCHIVED_TABLES[table];
      if (!after) return selectRows(table, only, [], limit);
      const past = `(${columnList(key)}) > (${key.map((_, at) => `$${at + 1}::text`).join(', ')})`;
      const values = key.map((column) => after[column]);
      return selectRows(table, `${only} AND ${past}`, values, limit);
    },

    async exportPaste(id: string): Promise<Row | null> {
      return (await selectRows('pastes', 'id = $1', [id], 1))[0] ?? null;
    },

    async importRows(table: TableName, rows: Row[]): Promise<void> {
      await insertRows(prisma, table, rows);
    },

    /** Returns how many view-limited pastes it ended. */
    async importPastes(rows: Row[], { now, burnEnding, scanFrom }: Arrival): Promise<number> {
      const id = { in: rows.map((row) => String(row.id)) };
      return prisma.$transaction(async (tx) => {
        await insertRows(tx, 'pastes', rows);
        const unscanned = await tx.paste.findMany({
          where: { id, createdAt: { gte: scanFrom }, pending: false, endReason: null },
          select: { id: true },
        });
        await tx.outboxEvent.createMany({
          data: unscanned.map((paste) => newEvent('paste.created', paste.id, now)),
        });
        if (!burnEnding) return 0;

        // A takedown or an expiry could be undone, and the paste then read again.
        const burns = { id, burn: true, eraseClaimedAt: null };
        await tx.paste.updateMany({
          where: { ...burns, restorable: true },
          data: { restorable: false, ...changedAt(now) },
        });
        const ended = await tx.paste.updateMany({
          where: { ...burns, endReason: null },
          data: { ...burnEnding, ...changedAt(now) },
        });
        return ended.count;
      });
    },

    /** For a paste that was archived just before its first edit. */
    async joinFirstVersion(id: string, now: Date): Promise<void> {
      await prisma.paste.updateMany({
        where: { id, seriesId: null },
        data: { seriesId: id, revision: 1, ...changedAt(now) },
      });
    },

    async hasPastesOrUsers(): Promise<boolean> {
      const select = { id: true };
      const found =
        (await prisma.paste.findFirst({ select })) ?? (await prisma.user.findFirst({ select }));
      return found !== null;
    },

    async pastesAfter(id: string, limit: number): Promise<Paste[]> {
      return prisma.paste.findMany({
        where: { id: { gt: id } },
        orderBy: { id: 'asc' },
        take: limit,
      });
    },
  };
}
