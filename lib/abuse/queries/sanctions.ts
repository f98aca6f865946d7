import { impose } from '@/lib/callers/queries/listings';
import type { AuditEntry, PrismaClient, Sanction } from '@/lib/infra/db/generated/client';
import { type Act, entryOf } from '@/lib/callers/queries/audit';
import { newEvent } from '@/lib/infra/db/queries/outbox';

export function sanctionQueries(prisma: PrismaClient) {
  return {
    /** Returns how many were new. */
    async blockHashes(hashes: string[], reason: string): Promise<number> {
      return prisma.$executeRaw`
        INSERT INTO blocked_hashes SELECT unnest(${hashes}::text[]), ${reason} ON CONFLICT DO NOTHING`;
    },

    async blockHash(sha256: string, reason: string, act: Act): Promise<void> {
      await prisma.$transaction(async (tx) => {
        await tx.blockedHash.upsert({
          where: { sha256 },
          create: { sha256, reason },
          update: { reason },
        });
        await tx.auditEntry.createMany({ data: entryOf(sha256, act) });
      });
    },

    async unblockHash(sha256: string, act: Act): Promise<boolean> {
      return prisma.$transaction(async (tx) => {
        const { count } = await tx.blockedHash.deleteMany({ where: { sha256 } });
        if (count > 0) await tx.auditEntry.createMany({ data: entryOf(sha256, act) });
        return count > 0;
      });
    },

    async banAddress(ban: Sanction, endPastes: boolean, entry: AuditEntry): Promise<void> {
      await prisma.$transaction(async (tx) => {
        await impose(tx, ban);
        // Outlasts the event, so that a restore can tell that the ban ends pastes.
        if (endPastes) await impose(tx, { ...ban, kind: 'end-pastes' });
        await tx.auditEntry.createMany({ data: entry });
        if (endPastes)
          await tx.outboxEvent.createMany({
            data: newEvent('creator.banned', ban.subject, entry.at),
          });
      });
    },

    async liftBan(subject: string, entry: AuditEntry): Promise<boolean> {
      return prisma.$transaction(async (tx) => {
        const { count } = await tx.sanction.deleteMany({
          where: { subject, kind: { in: ['ban', 'end-pastes'] } },
        });
        if (count > 0) await tx.auditEntry.createMany({ data: entry });
        return count > 0;
      });
    },

    async findBan(subject: string): Promise<Sanction | null> {
      return prisma.sanction.findFirst({
        where: { subject, kind: { in: ['ban', 'account-ban'] } },
      });
    },

    async listAddressBans(afterSubject: string, limit: number, now: Date): Promise<Sanction[]> {
      return prisma.sanction.findMany({
        where: { kind: 'ban', subject: { gt: afterSubject }, until: { gt: now } },
        orderBy: { subject: 'asc' },
        take: limit,
      });
    },

    /** The bans of accounts and of addresses that end pastes, and last at least until then. */
    async bansEndingPastes(until: Date): Promise<Sanction[]> {
      return prisma.sanction.findMany({
        where: { kind: { in: ['account-ban', 'end-pastes'] }, until: { gte: until } },
      });
    },

    async markBanned(id: string, bannedAt: Date): Promise<void> {
      await prisma.user.updateMany({ where: { id, bannedAt: null }, data: { bannedAt } });
    },

    async deleteExpiredSanctions(now: Date): Promise<number> {
      return (await prisma.sanction.deleteMany({ where: { until: { lte: now } } })).count;
    },
  };
}
