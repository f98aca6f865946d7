import { randomUUID } from 'node:crypto';
import type { OutboxEvent, Prisma, PrismaClient } from '../generated/client';
import { type RunStatement, textArray } from '../statement';

export type Topic =
  | 'paste.created'
  | 'paste.stored'
  | 'paste.received'
  | 'paste.searchable'
  | 'paste.live'
  | 'paste.sealed'
  | 'paste.rescan'
  | `check.${'clamd' | 'hash' | 'links'}`
  | 'paste.changed'
  | 'paste.ended'
  | 'paste.purged'
  | 'audit.recorded'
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

export type NewEvent = ReturnType<typeof newEvent>;

/** Ids are unique, so the two lists match exactly these rows, and the first picks the shards. */
function among(events: EventKey[]) {
  return {
    subjectId: { in: events.map(({ subjectId }) => subjectId) },
    id: { in: events.map(({ id }) => id) },
  };
}

/** As `among`. The topic is compared in a way that no index serves, or its whole backlog may be read. */
const AMONG =
  'topic IS NOT DISTINCT FROM $1 AND subject_id = ANY ($2::text[]) AND id = ANY ($3::text[])';

const SELECT_DUE = `
  SELECT json_build_object('subjectId', subject_id, 'id', id)::text FROM outbox
  WHERE topic = $1 AND run_at <= $2::timestamptz ORDER BY run_at LIMIT $3::int`;

const SELECT_FIRST_DUE = `
  SELECT json_build_array(id, created_at, run_at)::text FROM outbox
  WHERE topic = $1 AND run_at <= $2::timestamptz ORDER BY run_at, id LIMIT 1`;

const CLAIM = `
  WITH claimed AS (
    UPDATE outbox SET run_at = $5::timestamptz, attempts = attempts + 1
    WHERE ${AMONG} AND run_at <= $4::timestamptz
    RETURNING subject_id, id, created_at, attempts, last_error, dead_at
  )
  SELECT json_build_array(subject_id, id, created_at, attempts, last_error, dead_at)::text FROM claimed`;

type Claimed = [string, string, string, number, string | null, string | null];

function parametersOf(topic: string, events: EventKey[]): string[] {
  const { subjectId, id } = among(events);
  return [topic, textArray(subjectId.in), textArray(id.in)];
}

export function outboxQueries(prisma: PrismaClient, run: RunStatement) {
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

    /** The one that has been due longest. */
    async firstEventDue(topic: string, now: Date) {
      const [row] = await run<[string, string, string]>(SELECT_FIRST_DUE, topic, now.toISOString());
      return row ? { id: row[0], createdAt: new Date(row[1]), runAt: new Date(row[2]) } : null;
    },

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
      const due = await run<EventKey>(SELECT_DUE, topic, now.toISOString(), `${limit}`);
      if (due.length === 0) return [];
      const times = [now.toISOString(), until.toISOString()];
      const claimed = await run<Claimed>(CLAIM, ...parametersOf(topic, due), ...times);
      return claimed.map(([subjectId, id, createdAt, attempts, lastError, deadAt]) => ({
        ...{ subjectId, id, topic, attempts, lastError, runAt: until },
        createdAt: new Date(createdAt),
        deadAt: deadAt === null ? null : new Date(deadAt),
      }));
    },

    /** Gives back events that were claimed and never tried. */
    async releaseEvents(topic: string, events: EventKey[], runAt: Date): Promise<void> {
      await prisma.outboxEvent.updateMany({
        where: { ...among(events), topic, runAt: { not: null } },
        data: { runAt, attempts: { decrement: 1 } },
      });
    },

    /** Naming the topic passes over an event that a rival run has turned into its follow-up. */
    async deleteEvents(topic: string, events: EventKey[]): Promise<void> {
      await run(`DELETE FROM outbox WHERE ${AMONG}`, ...parametersOf(topic, events));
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
