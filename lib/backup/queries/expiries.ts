import type { Paste, PrismaClient } from '@/lib/infra/db/generated/client';
import { type Act, addEntries, entryOf } from '@/lib/callers/queries/audit';
import { newEvent } from '@/lib/infra/db/queries/outbox';
import { after, type Position } from '@/lib/infra/db/queries/paging';
import { changedAt, type Ending } from '@/lib/pastes/queries/pastes';

export function expiryQueries(prisma: PrismaClient) {
  return {
    /** Pastes whose bytes are due to be erased after a position and by a time, soonest first. */
    async pastesDueBetween(from: Position, until: Date, limit: number): Promise<Paste[]> {
      return prisma.paste.findMany({
        where: { eraseAt: { not: null, lte: until }, erasedAt: null, ...after('eraseAt', from) },
        orderBy: [{ eraseAt: 'asc' }, { id: 'asc' }],
        take: limit,
      });
    },

    /** False if the row has changed since it was read, or a sweep has it. */
    async revivePaste(paste: Paste, ending: Ending, act: Act): Promise<boolean> {
      const { id, version, ownerId, size } = paste;
      return prisma.$transaction(async (tx) => {
        const { count } = await tx.paste.updateMany({
          where: { id, version, eraseClaimedAt: null },
          data: { ...ending, ...changedAt(act.at) },
        });
        if (count === 0) return false;
        await addEntries(tx, [entryOf(id, act)]);
        // Its scan may have found it expired, and passed it over.
        await tx.outboxEvent.createMany({ data: newEvent('paste.created', id, act.at) });
        if (ownerId !== null) {
          const data = { chargedBytes: { increment: size } };
          await tx.user.updateMany({ where: { id: ownerId }, data });
        }
        return true;
      });
    },
  };
}
