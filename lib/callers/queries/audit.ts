import { randomUUID } from 'node:crypto';
import type { AuditEntry, PrismaClient } from '@/lib/infra/db/generated/client';
import { after, olderThan, type Position } from '@/lib/infra/db/queries/paging';
import { ACCOUNT_ACTION_NAMES } from '@/lib/shared/api/moderation-actions';

/** Something done, to be recorded in the transaction that does it. */
export type Act = Pick<AuditEntry, 'at' | 'action' | 'actor' | 'detail'> & {
  banRef?: string | null;
};

export type NewEntry = Act & Pick<AuditEntry, 'subjectId' | 'id'>;

export function entryOf(subjectId: string, act: Act): NewEntry {
  return { ...act, subjectId, id: randomUUID() };
}

export function auditQueries(prisma: PrismaClient) {
  return {
    /** An entry whose id is there already is left out, so that a job may run twice. */
    async insertAudit(entries: NewEntry[]): Promise<void> {
      await prisma.auditEntry.createMany({ data: entries, skipDuplicates: true });
    },

    /** Oldest first. */
    async listAudit(
      subjectId: string | undefined,
      from: Position | undefined,
      limit: number,
    ): Promise<AuditEntry[]> {
      return prisma.auditEntry.findMany({
        where: { subjectId, ...after('at', from) },
        orderBy: [{ at: 'asc' }, { id: 'asc' }],
        take: limit,
      });
    },

    /** Newest first. `audit_accounts_idx` names these same actions. */
    async listAccountAudit(from: Position | undefined, limit: number): Promise<AuditEntry[]> {
      return prisma.auditEntry.findMany({
        where: { action: { in: Object.keys(ACCOUNT_ACTION_NAMES) }, ...olderThan('at', from) },
        orderBy: [{ at: 'desc' }, { id: 'desc' }],
        take: limit,
      });
    },

    async wasEverRestored(subjectId: string): Promise<boolean> {
      return (await prisma.auditEntry.count({ where: { subjectId, action: 'restore' } })) > 0;
    },

    async deleteOldAudit(before: Date, limit: number): Promise<number> {
      const old = { at: { lt: before } };
      const rows = await prisma.auditEntry.findMany({
        where: old,
        select: { subjectId: true },
        take: limit,
      });
      const subjectId = { in: rows.map((row) => row.subjectId) };
      return (await prisma.auditEntry.deleteMany({ where: { subjectId, ...old } })).count;
    },
  };
}
