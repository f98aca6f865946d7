// Citus cannot lock rows across shards, so each of these selects keys and then changes rows by key.
import type { Prisma, PrismaClient } from '../generated/client';

export interface Erasable {
  id: string;
  bodyKey: string | null;
}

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
    async claimErasable(now: Date, limit: number): Promise<Erasable[]> {
      const unclaimed = { OR: [{ eraseClaimedAt: null }, { eraseClaimedAt: { not: now } }] };
      const where = { ...dueBy(now), ...unclaimed };
      const ids = await idsOf({ where, orderBy: { eraseAt: 'asc' }, take: limit });
      if (ids.length === 0) return [];
      return prisma.paste.updateManyAndReturn({
        where: { id: { in: ids }, ...where },
        data: { eraseClaimedAt: now },
        select: { id: true, bodyKey: true },
      });
    },

    /** Leaves tombstones, which say that a paste ended and nothing of what it held. */
    async markErased(ids: string[], now: Date): Promise<void> {
      await prisma.paste.updateMany({
        where: { id: { in: ids } },
        data: {
          version: { increment: 1 },
          erasedAt: now,
          bodyKey: null,
          bodyCrc32: 0,
          size: 0,
          sha256: null,
          title: null,
          syntax: null,
          charset: null,
          imageType: null,
          ownerId: null,
          keyCheck: null,
          passwordHash: null,
          forkOf: null,
        },
      });
    },

    async deleteTombstones(erasedBefore: Date, limit: number): Promise<string[]> {
      const ids = await idsOf({
        where: { erasedAt: { not: null, lte: erasedBefore } },
        take: limit,
      });
      if (ids.length > 0) await prisma.paste.deleteMany({ where: { id: { in: ids } } });
      return ids;
    },
  };
}
