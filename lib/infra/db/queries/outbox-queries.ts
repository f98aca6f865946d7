import { randomUUID } from 'node:crypto';
import type { OutboxEvent, PrismaClient } from '../generated/client';

export type Topic = 'paste.created' | 'paste.ended' | 'user.deleted' | 'user.forgot-password';
export type EventKey = Pick<OutboxEvent, 'subjectId' | 'id'>;

export function newEvent(topic: Topic, subjectId: string, now: Date) {
  return { subjectId, id: randomUUID(), topic, createdAt: now, runAt: now };
}

/** Ids are unique, so the two lists match exactly these rows, and the first picks the shards. */
function among(events: EventKey[]) {
  return {
    subjectId: { in: events.map(({ subjectId }) => subjectId) },
    id: { in: events.map(({ id }) => id) },
  };
}

export function outboxQueries(prisma: PrismaClient) {
  return {
    async dueEvents(now: Date, limit: number): Promise<EventKey[]> {
      return prisma.outboxEvent.findMany({
        where: { deadAt: null, runAt: { lte: now } },
        orderBy: { runAt: 'asc' },
        select: { subjectId: true, id: true },
        take: limit,
      });
    },

    /**
     * Leases those that are still due, by making them due again at `until`. The attempt is counted
     * now, so that a job which brings the process down also runs out of attempts.
     */
    async claimEvents(events: EventKey[], now: Date, until: Date): Promise<OutboxEvent[]> {
      return prisma.outboxEvent.updateManyAndReturn({
        where: { ...among(events), deadAt: null, runAt: { lte: now } },
        data: { runAt: until, attempts: { increment: 1 } },
      });
    },

    async deleteEvents(events: EventKey[]): Promise<void> {
      await prisma.outboxEvent.deleteMany({ where: among(events) });
    },

    async failEvent(
      event: EventKey,
      failure: Pick<OutboxEvent, 'runAt' | 'lastError' | 'deadAt'>,
    ): Promise<void> {
      await prisma.outboxEvent.updateMany({ where: among([event]), data: failure });
    },

    async listDeadEvents(afterId: string, limit: number): Promise<OutboxEvent[]> {
      return prisma.outboxEvent.findMany({
        where: { deadAt: { not: null }, id: { gt: afterId } },
        orderBy: { id: 'asc' },
        take: limit,
      });
    },

    async reviveEvent(id: string, now: Date): Promise<boolean> {
      const { count } = await prisma.outboxEvent.updateMany({
        where: { id, deadAt: { not: null } },
        data: { deadAt: null, attempts: 0, runAt: now },
      });
      return count > 0;
    },
  };
}
