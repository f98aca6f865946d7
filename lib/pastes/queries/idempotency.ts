import type { IdempotencyKey, PrismaClient } from '@/lib/infra/db/generated/client';

export type Reservation = Omit<IdempotencyKey, 'pasteId' | 'pasteExpiresAt'>;

export function idempotencyQueries(prisma: PrismaClient) {
  return {
    /** Takes the key if it is new, past its life or abandoned. Returns whoever has it now. */
    async reserveKey(reservation: Reservation, now: Date): Promise<IdempotencyKey | null> {
      // Citus refuses an UPDATE that names the distribution column, even with the same value.
      const { keyHash, ...terms } = reservation;
      const [fresh] = await prisma.idempotencyKey.createManyAndReturn({
        data: reservation,
        skipDuplicates: true,
      });
      if (fresh) return fresh;

      const [takenOver] = await prisma.idempotencyKey.updateManyAndReturn({
        where: { keyHash, OR: [{ leaseUntil: { lte: now } }, { expiresAt: { lte: now } }] },
        data: { ...terms, pasteId: null, pasteExpiresAt: null },
      });
      return takenOver ?? prisma.idempotencyKey.findUnique({ where: { keyHash } });
    },

    /** Does nothing to a key whose paste was made after all. */
    async releaseKey(keyHash: string, holder: string): Promise<void> {
      await prisma.idempotencyKey.deleteMany({ where: { keyHash, holder, pasteId: null } });
    },

    async deleteExpiredKeys(now: Date, limit: number): Promise<number> {
      const expired = { expiresAt: { lte: now } };
      const rows = await prisma.idempotencyKey.findMany({
        where: expired,
        select: { keyHash: true },
        take: limit,
      });
      if (rows.length === 0) return 0;
      const keyHash = { in: rows.map((row) => row.keyHash) };
      return (await prisma.idempotencyKey.deleteMany({ where: { keyHash, ...expired } })).count;
    },
  };
}
