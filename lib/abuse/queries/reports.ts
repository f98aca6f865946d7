import { randomUUID } from 'node:crypto';
import { REPORTS_SHOWN } from '@/lib/shared/limits';
import type { Prisma, PrismaClient, Report } from '@/lib/infra/db/generated/client';
import { type Act, addEntries, entryOf } from '@/lib/callers/queries/audit';
import { newEvent } from '@/lib/infra/db/queries/outbox';
import { after, olderThan, type Position } from '@/lib/infra/db/queries/paging';

const OPEN = { resolvedAt: null };

type Raised = Pick<Report, 'fingerprint' | 'source' | 'reason' | 'details'> & { files?: number[] };

/**
 * By id, since a report's time is taken before its commit, and so does not tell who has seen it. A
 * full list also stands for the older reports, which were only counted.
 */
async function amongSeen(tx: Prisma.TransactionClient, pasteId: string, seen: string[]) {
  const named = { id: { in: seen } };
  const listed = await tx.report.findMany({
    where: { pasteId, ...named },
    orderBy: [{ createdAt: 'desc' }, { id: 'desc' }],
    select: { id: true, createdAt: true },
  });
  const last = listed[REPORTS_SHOWN - 1];
  return last
    ? { OR: [named, olderThan('createdAt', { at: last.createdAt, id: last.id })] }
    : named;
}

/** Only the report that puts a paste in the queue makes an event. `raise` gives its id, if any. */
async function announcing(
  prisma: PrismaClient,
  pasteId: string,
  at: Date,
  raise: (tx: Prisma.TransactionClient) => Promise<string | undefined>,
): Promise<boolean> {
  return prisma.$transaction(async (tx) => {
    const queued = await tx.report.findFirst({ where: { pasteId, ...OPEN }, select: { id: true } });
    const id = await raise(tx);
    if (id && !queued)
      await tx.outboxEvent.createMany({ data: { ...newEvent('report.created', pasteId, at), id } });
    return id !== undefined;
  });
}

export function reportQueries(prisma: PrismaClient) {
  return {
    /** Leaves out repeats. False if all were. */
    async insertReports(pasteId: string, reports: Raised[], createdAt: Date): Promise<boolean> {
      return announcing(prisma, pasteId, createdAt, async (tx) => {
        const [first] = await tx.report.createManyAndReturn({
          data: reports.map((report) => ({ ...report, id: randomUUID(), pasteId, createdAt })),
          skipDuplicates: true,
        });
        return first?.id;
      });
    },

    /**
     * Opens a report anew. It gets a new id, so that a dismissal of what was seen before leaves it
     * open. False if a rival renewed it first.
     */
    async renewReport({ pasteId, id }: Report, details: string | null, createdAt: Date) {
      return announcing(prisma, pasteId, createdAt, async (tx) => {
        const data = { id: randomUUID(), details, createdAt, ...OPEN };
        const { count } = await tx.report.updateMany({ where: { pasteId, id }, data });
        return count === 1 ? data.id : undefined;
      });
    },

    async findReportBy(pasteId: string, fingerprint: string): Promise<Report | null> {
      return prisma.report.findUnique({ where: { pasteId_fingerprint: { pasteId, fingerprint } } });
    },

    async findReport(pasteId: string, id: string): Promise<Report | null> {
      return prisma.report.findUnique({ where: { pasteId_id: { pasteId, id } } });
    },

    async findOpenReport(pasteId: string, fingerprints: string[]): Promise<Report | null> {
      return prisma.report.findFirst({
        where: { pasteId, fingerprint: { in: fingerprints }, ...OPEN },
      });
    },

    /** Newest first. */
    async reportsOf(pasteId: string, openOnly: boolean, limit: number): Promise<Report[]> {
      return prisma.report.findMany({
        where: { pasteId, ...(openOnly && OPEN) },
        orderBy: [{ createdAt: 'desc' }, { id: 'desc' }],
        take: limit,
      });
    },

    /** Those with a report or a finding, open or not. */
    async reportedAmong(pasteIds: string[]): Promise<string[]> {
      const where = { pasteId: { in: pasteIds } };
      return (await prisma.report.groupBy({ by: ['pasteId'], where })).map((row) => row.pasteId);
    },

    async countOpenReports(pasteId: string): Promise<number> {
      return prisma.report.count({ where: { pasteId, ...OPEN } });
    },

    /** Oldest first. */
    async listOpenReports(from: Position | undefined, limit: number): Promise<Report[]> {
      return prisma.report.findMany({
        where: { ...OPEN, ...after('createdAt', from) },
        orderBy: [{ createdAt: 'asc' }, { id: 'asc' }],
        take: limit,
      });
    },

    /** The pastes with open reports, by which has waited longest. */
    async listQueue(from: Position | undefined, limit: number) {
      const { at, id } = from ?? { at: new Date(0), id: '' };
      const groups = await prisma.report.groupBy({
        by: ['pasteId'],
        where: OPEN,
        having: {
          OR: [
            { createdAt: { _min: { gt: at } } },
            { createdAt: { _min: { equals: at } }, pasteId: { gt: id } },
          ],
        },
        orderBy: [{ _min: { createdAt: 'asc' } }, { pasteId: 'asc' }],
        _min: { createdAt: true },
        _count: true,
        take: limit,
      });
      return groups.map(({ pasteId, _min, _count }) => ({
        id: pasteId,
        at: _min.createdAt ?? at,
        openReports: _count,
      }));
    },

    async countQueue(): Promise<number> {
      const [row] = await prisma.$queryRaw<{ pastes: number }[]>`
        SELECT count(DISTINCT paste_id)::int AS pastes FROM reports WHERE resolved_at IS NULL`;
      return row?.pastes ?? 0;
    },

    /** Without `seen`, all that are open. */
    async dismissReports(pasteId: string, act: Act, seen?: string[]): Promise<void> {
      await prisma.$transaction(async (tx) => {
        const { count } = await tx.report.updateMany({
          where: { pasteId, ...OPEN, ...(seen && (await amongSeen(tx, pasteId, seen))) },
          data: { resolvedAt: act.at },
        });
        if (count > 0) await addEntries(tx, [entryOf(pasteId, act)]);
      });
    },

    /**
     * Those sent after a burn paste was read, which no later erasure drops. Only a report that still
     * has its fingerprint is looked at, so this runs before `forgetReporters`.
     */
    async deleteReportsOfErased(before: Date): Promise<number> {
      return prisma.$executeRaw`
        DELETE FROM reports r
        WHERE source = 'visitor' AND created_at < ${before.toISOString()}::timestamptz
          AND fingerprint IS NOT NULL
          AND NOT EXISTS (SELECT 1 FROM pastes p WHERE p.id = r.paste_id AND p.erased_at IS NULL)`;
    },

    async forgetReporters(before: Date): Promise<number> {
      const where = { source: 'visitor', createdAt: { lt: before }, fingerprint: { not: null } };
      return (await prisma.report.updateMany({ where, data: { fingerprint: null } })).count;
    },

    /** A finding stays as long as its paste, so that a rescan does not raise it again. */
    async deleteOldReports(before: Date): Promise<number> {
      const where = { source: 'visitor', createdAt: { lt: before }, resolvedAt: { not: null } };
      return (await prisma.report.deleteMany({ where })).count;
    },
  };
}
