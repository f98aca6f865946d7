import { randomUUID } from 'node:crypto';
import type { OutboxEvent, Prisma, PrismaClient } from '../generated/client';

export type Topic =
  | 'paste.created'
  | 'paste.stored'
  | 'paste.rescan'
  | `check.${'clamd' | 'hash' | 'links'}`
  | 'paste.ended'
  | 'paste.purged'
  | 'report.created'
  | 'creator.banned'
  | 'user.deleted'
  | 'user.forgot-password';

export type EventKey = Pick<OutboxEvent, 'subjectId' | 'id'>;
export type EventChanges = Partial<Omit<OutboxEvent, keyof EventKey | 'createdAt'>>;

/** What an event turns into when its job has more to do later. */
export interface FollowUp {
  topic: Topic;
  afterMs: number;
}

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
  async function anyEvent(where: Prisma.OutboxEventWhereInput): Promise<boolean> {
    return (await prisma.outboxEvent.findFirst({ where, select: { id: true } })) !== null;
  }

  return {
    async insertEvents(topics: Topic[], subjectIds: string[], now: Date): Promise<void> {
      const data = topics.flatMap((topic) => subjectIds.map((id) => newEvent(topic, id, now)));
      await prisma.outboxEvent.createMany({ data });
    },

    anyEventDue: (topics: string[], now: Date) =>
      anyEvent({ topic: { in: topics }, runAt: { not: null, lte: now } }),

    /** Dead letters aside. */
    anyEventOlder: (topic: Topic, than: Date) =>
      anyEvent({ topic, runAt: { not: null }, createdAt: { lt: than } }),

    /**
     * Leases the events of a topic that have been due longest, by making them due again at `until`.
     * The attempt is counted now, so that a job which brings the process down also runs out of them.
     */
    async claimEvents(
      topic: string,
      limit: number,
      now: Date,
      until: Date,
    ): Promise<OutboxEvent[]> {
      const where = { topic, runAt: { not: null, lte: now } };
      const due = await prisma.outboxEvent.findMany({
        where,
        orderBy: { runAt: 'asc' },
        select: { subjectId: true, id: true },
        take: limit,
      });
      if (due.length === 0) return [];
      return prisma.outboxEvent.updateManyAndReturn({
        where: { ...among(due), ...where },
        data: { runAt: until, attempts: { increment: 1 } },
      });
    },

    /** Gives back events that were claimed and never tried. */
    async releaseEvents(topic: string, events: EventKey[], runAt: Date): Promise<void> {
      await prisma.outboxEvent.updateMany({
        where: { ...among(events), topic, runAt: { not: null } },
        data: { runAt, attempts: { decrement: 1 } },
      });
    },

    async findEvents(topic: string, ids: string[]): Promise<OutboxEvent[]> {
      return prisma.outboxEvent.findMany({ where: { topic, id: { in: ids } } });
    },

    /** Naming the topic passes over an event that a rival run has turned into its follow-up. */
    async deleteEvents(topic: string, events: EventKey[]): Promise<void> {
      await prisma.outboxEvent.deleteMany({ where: { ...among(events), topic } });
    },

    async changeEvents(topic: string, events: EventKey[], data: EventChanges): Promise<void> {
      await prisma.outboxEvent.updateMany({ where: { ...among(events), topic }, data });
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
