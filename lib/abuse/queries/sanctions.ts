import { impose } from '@/lib/callers/queries/listings';
import type { Prisma, PrismaClient, Sanction } from '@/lib/infra/db/generated/client';
import { type Act, addEntries, entryOf, type NewEntry } from '@/lib/callers/queries/audit';
import { newEvent } from '@/lib/infra/db/queries/outbox';

export interface HashBlock {
  sha256: string;
  reason: string;
  act: Act;
  /** Its timeline gets an entry too, which outlasts the hash in its row. */
  pasteId?: string;
}

export async function addBlock(
  tx: Prisma.TransactionClient,
  { sha256, reason, act, pasteId }: HashBlock,
): Promise<void> {
  await tx.blockedHash.upsert({
    where: { sha256 },
    create: { sha256, reason },
    update: { reason },
  });
  const subjects = pasteId === undefined ? [sha256] : [sha256, pasteId];
  await addEntries(
    tx,
    subjects.map((subject) => entryOf(subject, act)),
  );
}

export function sanctionQueries(prisma: PrismaClient) {
  return {
    /** Returns how many were new. */
    async blockHashes(hashes: string[], reason: string): Promise<number> {
      return prisma.$executeRaw`
        INSERT INTO blocked_hashes SELECT unnest(${hashes}::text[]), ${reason} ON CONFLICT DO NOTHING`;
    },

    async blockHash(block: HashBlock): Promise<void> {
      await prisma.$transaction((tx) => addBlock(tx, block));
    },

    async unblockHash(sha256: string, act: Act): Promise<boolean> {
      return prisma.$transaction(async (tx) => {
        const { count } = await tx.blockedHash.deleteMany({ where: { sha256 } });
        if (count > 0) await addEntries(tx, [entryOf(sha256, act)]);
        return count > 0;
      });
    },

    async banAddress(ban: Sanction, endPastes: boolean, entry: NewEntry): Promise<void> {
      await prisma.$transaction(async (tx) => {
        await impose(tx, ban);
        // Outlasts the event, so that a restore can tell that the ban ends pastes.
        if (endPastes) await impose(tx, { ...ban, kind: 'end-pastes' });
        await addEntries(tx, [entry]);
        if (endPastes)
          await tx.outboxEvent.createMany({
            data: newEvent('creator.banned', ban.subject, entry.at),
          });
      });
    },

    /** The pastes from that address whose timelines tell of its ban. */
    async pastesTellingOf({ subject, banRef }: Sanction): Promise<string[]> {
      const rows = await prisma.$queryRaw<{ id: string }[]>`
        SELECT p.id FROM pastes p WHERE p.creator_hash = ${subject} AND EXISTS (
          SELECT 1 FROM audit a
          WHERE a.subject_id = p.id AND (a.action = 'ban-address' OR a.ban_ref = ${banRef}::text))`;
      return rows.map(({ id }) => id);
    },

    async liftBan(subject: string, entries: NewEntry[]): Promise<boolean> {
      return prisma.$transaction(async (tx) => {
        const { count } = await tx.sanction.deleteMany({
          where: { subject, kind: { in: ['ban', 'end-pastes'] } },
        });
        if (count > 0) await addEntries(tx, entries);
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
