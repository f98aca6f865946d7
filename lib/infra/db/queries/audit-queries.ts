import type { AuditEntry, PrismaClient } from '../generated/client';

export function auditQueries(prisma: PrismaClient) {
  return {
    /** An entry whose id is there already is left out, so that a job may run twice. */
    async insertAudit(entries: AuditEntry[]): Promise<void> {
      await prisma.auditEntry.createMany({ data: entries, skipDuplicates: true });
    },
  };
}
