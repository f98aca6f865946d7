// The versions of a paste lie on any shards, so each of these finds them by their series.
import type { Paste, PrismaClient } from '@/lib/infra/db/generated/client';
import { newEvent } from '@/lib/infra/db/queries/outbox';
import { changeAt, changedAt, type Ending, type RowKey } from './pastes';

/** A tombstone is kept while its link leads on to a version, and its token may be the only one left. */
export async function seriesStillActive(prisma: PrismaClient, seriesIds: string[], now: Date) {
  if (seriesIds.length === 0) return new Set<string | null>();
  const rows = await prisma.paste.findMany({
    where: {
      seriesId: { in: seriesIds },
      endReason: null,
      OR: [{ expiresAt: null }, { expiresAt: { gt: now } }],
    },
    select: { seriesId: true },
  });
  return new Set(rows.map(({ seriesId }) => seriesId));
}

export function seriesQueries(prisma: PrismaClient) {
  return {
    /** Ended ones too, oldest first. */
    async findVersions(seriesIds: string[]): Promise<Paste[]> {
      return prisma.paste.findMany({
        where: { seriesId: { in: seriesIds } },
        orderBy: [{ revision: 'asc' }, { createdAt: 'asc' }],
      });
    },

    /** Does nothing if the row has changed since it was read. */
    async setNext(key: RowKey, nextId: string | null, now: Date): Promise<boolean> {
      return prisma.$transaction(async (tx) => {
        if (!(await changeAt(tx, key, { nextId }, now))) return false;
        await tx.outboxEvent.createMany({ data: newEvent('paste.changed', key.id, now) });
        return true;
      });
    },

    /** Ends every version that can still be ended, and returns the ids of the rows that changed. */
    async endSeries(seriesIds: string[], ending: Omit<Ending, 'endAttempt'>, now: Date) {
      const seriesId = { in: seriesIds };
      return prisma.$transaction(async (tx) => {
        const ended = await tx.paste.updateManyAndReturn({
          where: { seriesId, endReason: null, eraseClaimedAt: null },
          data: { ...ending, nextId: null, ...changedAt(now) },
          select: { id: true },
        });
        // Those that had ended already now lead nowhere, and a takedown is not to come back.
        const others = await tx.paste.updateManyAndReturn({
          where: {
            seriesId,
            endReason: { not: null },
            OR: [{ nextId: { not: null } }, { restorable: true }],
          },
          data: { nextId: null, restorable: false, ...changedAt(now) },
          select: { id: true },
        });
        await tx.outboxEvent.createMany({
          data: ended.map(({ id }) => newEvent('paste.ended', id, now)),
        });
        return [...ended, ...others].map(({ id }) => id);
      });
    },
  };
}
