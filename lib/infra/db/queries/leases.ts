import type { JobLease, PrismaClient } from '../generated/client';

export const LONGEST_BOOKING_MS = 600_000;

export function leaseQueries(prisma: PrismaClient) {
  return {
    async listLeases(): Promise<JobLease[]> {
      return prisma.jobLease.findMany();
    },

    /** Takes or renews a lease. */
    async holdLease(name: string, holder: string, now: Date, until: Date): Promise<boolean> {
      await prisma.jobLease.createMany({ data: { name }, skipDuplicates: true });
      // A lease that ends far later than a new one would was taken while the clock was wrong.
      const implausible = new Date(2 * until.getTime() - now.getTime());
      const { count } = await prisma.jobLease.updateMany({
        where: {
          name,
          OR: [
            { holder },
            { holder: null },
            { leaseUntil: { lte: now } },
            { leaseUntil: { gt: implausible } },
          ],
        },
        data: { holder, leaseUntil: until },
      });
      return count === 1;
    },

    /** `finishedAt` is left out after a run that should not count, such as one that failed. */
    async releaseLease(name: string, holder: string, finishedAt?: Date): Promise<void> {
      await prisma.jobLease.updateMany({
        where: { name, holder },
        data: { holder: null, leaseUntil: null, finishedAt },
      });
    },

    /**
     * Shares an outside service's rate limit between instances. Each turn books `costMs` of its time,
     * and is refused while more than `burstMs` is booked ahead.
     */
    async takeTurn(name: string, now: Date, costMs: number, burstMs: number): Promise<boolean> {
      await prisma.jobLease.createMany({ data: { name, leaseUntil: now }, skipDuplicates: true });
      const { leaseUntil } = await prisma.jobLease.findUniqueOrThrow({ where: { name } });
      const aheadMs = Math.max(0, (leaseUntil?.getTime() ?? 0) - now.getTime());
      // Time booked so far ahead was booked while the clock was wrong.
      const bookedMs = aheadMs > burstMs + costMs + LONGEST_BOOKING_MS ? 0 : aheadMs;
      if (bookedMs > burstMs) return false;
      const { count } = await prisma.jobLease.updateMany({
        where: { name, leaseUntil },
        data: { leaseUntil: new Date(now.getTime() + bookedMs + costMs) },
      });
      return count === 1;
    },

    async bookUntil(name: string, leaseUntil: Date): Promise<void> {
      await prisma.jobLease.updateMany({ where: { name }, data: { leaseUntil } });
    },

    /** For a process that has the database to itself: any lease is a dead predecessor's. */
    async releaseAllLeases(): Promise<void> {
      await prisma.jobLease.updateMany({
        where: { holder: { not: null } },
        data: { holder: null, leaseUntil: null },
      });
      await prisma.idempotencyKey.deleteMany({ where: { pasteId: null } });
    },
  };
}
