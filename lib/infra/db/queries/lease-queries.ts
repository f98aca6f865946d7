import type { JobLease, PrismaClient } from '../generated/client';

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
