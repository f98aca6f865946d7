// For the metrics. Each is a plain aggregate, which Citus pushes down to the shards, and those on
// pastes and the audit record read one end of an index.
import type { JobLease, PrismaClient } from '../generated/client';

const HALTED = 'halted ';

export interface TopicBacklog {
  topic: string;
  waiting: number;
  failing: number;
  dead: number;
  firstDueAt: Date | null;
  firstCreatedAt: Date | null;
  lastDeadAt: Date | null;
}

export interface Backlog {
  outbox: TopicBacklog[];
  /** It may lie in the future. */
  firstErasableAt: Date | null;
  erased: number;
  failedPurges: number;
  orphans: number;
  leases: JobLease[];
  haltedJobs: string[];
}

export function backlogQueries(prisma: PrismaClient) {
  const outbox = () => prisma.$queryRaw<TopicBacklog[]>`
    SELECT topic, count(run_at)::int AS waiting, count(dead_at)::int AS dead,
      (count(last_error) FILTER (WHERE run_at IS NOT NULL))::int AS failing,
      min(run_at) AS "firstDueAt", max(dead_at) AS "lastDeadAt",
      min(created_at) FILTER (WHERE run_at IS NOT NULL) AS "firstCreatedAt"
    FROM outbox GROUP BY topic`;

  async function firstErasableAt(): Promise<Date | null> {
    const first = await prisma.paste.findFirst({
      where: { eraseAt: { not: null }, erasedAt: null },
      orderBy: { eraseAt: 'asc' },
      select: { eraseAt: true },
    });
    return first?.eraseAt ?? null;
  }

  async function haltedJobs(): Promise<string[]> {
    const markers = await prisma.marker.findMany({ where: { name: { startsWith: HALTED } } });
    return markers.map(({ name }) => name.slice(HALTED.length));
  }

  return {
    /** In turn, so that a scrape takes one connection from the pool. */
    async readBacklog(since: Date): Promise<Backlog> {
      return {
        outbox: await outbox(),
        firstErasableAt: await firstErasableAt(),
        erased: await prisma.paste.count({ where: { erasedAt: { not: null, gte: since } } }),
        failedPurges: await prisma.auditEntry.count({
          where: { at: { gte: since }, action: 'purge-failed' },
        }),
        orphans: await prisma.orphan.count(),
        leases: await prisma.jobLease.findMany(),
        haltedJobs: await haltedJobs(),
      };
    },

    /** Null says that the job has since run to its end. */
    async noteHalt(job: string, reason: string | null): Promise<void> {
      const where = { name: HALTED + job };
      if (reason === null) return void (await prisma.marker.deleteMany({ where }));
      const update = { value: reason };
      await prisma.marker.upsert({ where, create: { ...where, ...update }, update });
    },
  };
}
