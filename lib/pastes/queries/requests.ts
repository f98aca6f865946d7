import type { Prisma, PrismaClient, RequestLink, User } from '@/lib/infra/db/generated/client';
import { newEvent } from '@/lib/infra/db/queries/outbox';
import { olderThan, type Position } from '@/lib/infra/db/queries/paging';
import { MAX_OPEN_REQUESTS, REQUESTS_KEPT } from '@/lib/shared/limits';
import { unexpiredAt } from './quota';

export type OwnedLink = RequestLink & { user: User };

const NEWEST_FIRST = [{ createdAt: 'desc' }, { id: 'desc' }] as const;

const openAt = (now: Date) => ({ closedAt: null, usesLeft: { gt: 0 }, ...unexpiredAt(now) });

/** A step of the paste's insert. False if the link takes no more. */
export async function spendUse(
  tx: Prisma.TransactionClient,
  requestId: string,
  pasteId: string,
  now: Date,
): Promise<boolean> {
  const { count } = await tx.requestLink.updateMany({
    where: { id: requestId, ...openAt(now) },
    data: { usesLeft: { decrement: 1 } },
  });
  if (count === 1)
    await tx.outboxEvent.createMany({ data: newEvent('paste.received', pasteId, now) });
  return count === 1;
}

export function requestQueries(prisma: PrismaClient) {
  return {
    /** False if the account has too many open. It forgets the oldest of those that have ended. */
    async insertRequestLink(link: RequestLink): Promise<boolean> {
      const { userId, createdAt: now } = link;
      return prisma.$transaction(async (tx) => {
        // The lock on the account makes the count exact.
        await tx.user.updateMany({
          where: { id: userId },
          data: { chargedBytes: { increment: 0 } },
        });
        const open = await tx.requestLink.findMany({
          where: { userId, ...openAt(now) },
          select: { id: true },
        });
        if (open.length >= MAX_OPEN_REQUESTS) return false;
        const oldest = await tx.requestLink.findMany({
          where: { userId, id: { notIn: open.map(({ id }) => id) } },
          orderBy: [...NEWEST_FIRST],
          skip: REQUESTS_KEPT,
          select: { id: true },
        });
        await tx.requestLink.deleteMany({ where: { id: { in: oldest.map(({ id }) => id) } } });
        await tx.requestLink.createMany({ data: link });
        return true;
      });
    },

    async findRequestLink(id: string): Promise<OwnedLink | null> {
      return prisma.requestLink.findUnique({ where: { id }, include: { user: true } });
    },

    async listRequestLinks(userId: string, after?: Position, limit?: number) {
      return prisma.requestLink.findMany({
        where: { userId, ...olderThan('createdAt', after) },
        orderBy: [...NEWEST_FIRST],
        take: limit,
      });
    },

    async closeRequestLink(id: string, now: Date): Promise<void> {
      await prisma.requestLink.updateMany({
        where: { id, ...openAt(now) },
        data: { closedAt: now },
      });
    },
  };
}
