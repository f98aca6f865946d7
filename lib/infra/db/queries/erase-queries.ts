// Citus cannot lock rows across shards, so each of these selects keys and then changes rows by key.
import type { Prisma, PrismaClient } from '../generated/client';
import { entryOf } from './audit-queries';

export interface Erasable {
  id: string;
  bodyKey: string | null;
}

/** It says that a paste ended, and nothing of what it held. */
const TOMBSTONE = {
  bodyKey: null,
  bodyCrc32: 0,
  size: 0,
  sha256: null,
  title: null,
  syntax: null,
  charset: null,
  imageType: null,
  keyCheck: null,
  passwordHash: null,
  forkOf: null,
  restorable: false,
};

function dueBy(now: Date): Prisma.PasteWhereInput {
  return { eraseAt: { not: null, lte: now }, erasedAt: null };
}

export function eraseQueries(prisma: PrismaClient) {
  async function idsOf(query: Pick<Prisma.PasteFindManyArgs, 'where' | 'orderBy' | 'take'>) {
    const rows = await prisma.paste.findMany({ ...query, select: { id: true } });
    return rows.map(({ id }) => id);
  }

  return {
    async countErasable(now: Date): Promise<number> {
      return prisma.paste.count({ where: dueBy(now) });
    },

    /**
     * Claims the rows that have waited longest. A row claimed at `now` itself is passed over, so a
     * run that keeps one `now` moves on from bodies that it failed to delete.
     */
    async claimErasable(now: Date, limit: number, id?: string): Promise<Erasable[]> {
      const unclaimed = { OR: [{ eraseClaimedAt: null }, { eraseClaimedAt: { not: now } }] };
      const where = { ...dueBy(now), ...unclaimed };
      const ids = await idsOf({
        where: { ...where, id },
        orderBy: { eraseAt: 'asc' },
        take: limit,
      });
      if (ids.length === 0) return [];
      return prisma.paste.updateManyAndReturn({
        where: { id: { in: ids }, ...where },
        data: { eraseClaimedAt: now },
        select: { id: true, bodyKey: true },
      });
    },

    /** Leaves tombstones. That of a takedown keeps its owner, who may ask why, and is audited. */
    async markErased(ids: string[], now: Date): Promise<void> {
      const data = { ...TOMBSTONE, version: { increment: 1 }, erasedAt: now };
      await prisma.$transaction(async (tx) => {
        const where = { id: { in: ids }, erasedAt: null };
        await tx.paste.updateMany({
          where: { ...where, takedownReason: null },
          data: { ...data, ownerId: null },
        });
        const takenDown = await tx.paste.updateManyAndReturn({ where, data, select: { id: true } });
        const act = { at: now, action: 'erased', actor: '(sweeper)', detail: null };
        await tx.auditEntry.createMany({ data: takenDown.map(({ id }) => entryOf(id, act)) });
        await tx.report.deleteMany({ where: { pasteId: { in: ids } } });
      });
    },

    /** A legal takedown answers 451 for good. */
    async deleteTombstones(erasedBefore: Date, limit: number): Promise<string[]> {
      const ids = await idsOf({
        where: {
          erasedAt: { not: null, lte: erasedBefore },
          OR: [{ endReason: null }, { endReason: { not: 'legal' } }],
        },
        take: limit,
      });
      if (ids.length > 0) await prisma.paste.deleteMany({ where: { id: { in: ids } } });
      return ids;
    },
  };
}
