// What the caches and the body stores need to know of pastes. Rows are read in SQL, as JSON.
import type { Paste, PrismaClient } from '../generated/client';
import { PasteScalarFieldEnum } from '../generated/internal/prismaNamespaceBrowser';
import { type RunStatement, textArray } from '../statement';

export const FIELDS = Object.values(PasteScalarFieldEnum);
export const COLUMNS = FIELDS.map((field) =>
  field.replace(/[A-Z]/g, (first) => `_${first.toLowerCase()}`),
);
/** Every time in a row, and nothing else, has a name that ends in `At`. */
const IS_TIME = FIELDS.map((field) => field.endsWith('At'));

const SELECT = `SELECT json_build_array(${COLUMNS.join()})::text FROM pastes WHERE id = ANY ($1::text[])`;

/** An object that is given many fields one by one becomes a slow and large one. A copy does not. */
const BLANK: Record<string, unknown> = {
  ...Object.fromEntries(FIELDS.map((field) => [field, null])),
};

function toPaste(values: unknown[]): Paste {
  const paste = { ...BLANK };
  FIELDS.forEach((field, at) => {
    const value = values[at];
    if (value !== null) paste[field] = IS_TIME[at] ? new Date(value as string) : value;
  });
  return paste as Paste;
}

export type Change = Pick<Paste, 'id' | 'version'> & { changedAt: Date };

export function pasteRowQueries(prisma: PrismaClient, run: RunStatement) {
  return {
    async findPastes(ids: string[]): Promise<Paste[]> {
      return (await run<unknown[]>(SELECT, textArray(ids))).map(toPaste);
    },

    /** Oldest first. */
    async changesAfter(after: Pick<Change, 'changedAt' | 'id'>, limit: number): Promise<Change[]> {
      const rows = await prisma.paste.findMany({
        where: {
          changedAt: { not: null, gte: after.changedAt },
          OR: [{ changedAt: { gt: after.changedAt } }, { id: { gt: after.id } }],
        },
        orderBy: [{ changedAt: 'asc' }, { id: 'asc' }],
        select: { id: true, version: true, changedAt: true },
        take: limit,
      });
      return rows.filter((row): row is Change => row.changedAt !== null);
    },

    async namesAnyBody(): Promise<boolean> {
      const where = { bodyKey: { not: null } };
      return (await prisma.paste.findFirst({ where, select: { id: true } })) !== null;
    },
  };
}
