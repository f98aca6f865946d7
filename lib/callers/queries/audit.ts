import { randomUUID } from 'node:crypto';
import { batched } from '@/lib/infra/async/batcher';
import { sha256Hex } from '@/lib/infra/crypto/digest';
import type {
  AuditEntry,
  OutboxEvent,
  Prisma,
  PrismaClient,
} from '@/lib/infra/db/generated/client';
import { newEvent } from '@/lib/infra/db/queries/outbox';
import { after, olderThan, type Position } from '@/lib/infra/db/queries/paging';
import { ACCOUNT_ACTION_NAMES } from '@/lib/shared/api/moderation-actions';

const MAX_INSERTS_A_COMMIT = 500;

/** Something done, to be recorded in the transaction that does it. */
export type Act = Pick<AuditEntry, 'at' | 'action' | 'actor' | 'detail'> & {
  banRef?: string | null;
};

export type NewEntry = Act & Pick<AuditEntry, 'subjectId' | 'id'>;

export function entryOf(subjectId: string, act: Act): NewEntry {
  return { ...act, subjectId, id: randomUUID() };
}

/** An event has no payload, so its id says which entry it is for. It must be a UUID, as an entry's need not. */
function eventIdOf(entryId: string): string {
  return sha256Hex(entryId).replace(/^(.{8})(.{4})(.{3})(.{3})(.{12}).*/, '$1-$2-8$3-8$4-$5');
}

/**
 * The only way to write an entry, which ESLint enforces. Each commits with the event that logs it, so
 * its line survives a crash and comes from a server, whichever process or thread made the entry.
 * An entry whose id is there already is left out, so that a job may run twice.
 */
export async function addEntries(tx: Prisma.TransactionClient, entries: NewEntry[]): Promise<void> {
  if (entries.length === 0) return;
  const added = await tx.auditEntry.createManyAndReturn({
    data: entries,
    skipDuplicates: true,
    select: { subjectId: true, id: true, at: true },
  });
  await tx.outboxEvent.createMany({
    data: added.map(({ subjectId, id, at }) => ({
      ...newEvent('audit.recorded', subjectId, at),
      id: eventIdOf(id),
    })),
  });
}

export function auditQueries(prisma: PrismaClient) {
  const insertTogether = batched(async (lists: NewEntry[][]) => {
    await prisma.$transaction((tx) => addEntries(tx, lists.flat()));
    return lists;
  }, MAX_INSERTS_A_COMMIT);

  return {
    /** Concurrent calls share a commit, or a ban's purges would take every connection. */
    async insertAudit(entries: NewEntry[]): Promise<void> {
      await insertTogether(entries);
    },

    /** The entry of an `audit.recorded` event. Null once it has been dropped by age. */
    async findAuditOf({ subjectId, id, createdAt }: OutboxEvent): Promise<AuditEntry | null> {
      const entries = await prisma.auditEntry.findMany({ where: { subjectId, at: createdAt } });
      return entries.find((entry) => eventIdOf(entry.id) === id) ?? null;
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
