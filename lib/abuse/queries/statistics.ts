import type { DailyCount, FetchCount, Prisma, PrismaClient } from '@/lib/infra/db/generated/client';

export async function addToDay(
  tx: Prisma.TransactionClient,
  { day, name, count }: DailyCount,
): Promise<void> {
  await tx.dailyCount.upsert({
    where: { day_name: { day, name } },
    create: { day, name, count },
    update: { count: { increment: count } },
  });
}

export const dayOf = (time: number | Date) => new Date(time).toISOString().slice(0, 10);

export function statisticsQueries(prisma: PrismaClient) {
  return {
    addToDay: (count: DailyCount) => addToDay(prisma, count),

    async setForDay({ day, name, count }: DailyCount): Promise<void> {
      const where = { day_name: { day, name } };
      await prisma.dailyCount.upsert({ where, create: { day, name, count }, update: { count } });
    },

    async dailyCountsFrom(day: string): Promise<DailyCount[]> {
      return prisma.dailyCount.findMany({ where: { day: { gte: day } } });
    },

    async replaceFetchCounts(
      hour: Date,
      instance: string,
      counts: Omit<FetchCount, 'hour' | 'instance'>[],
    ): Promise<void> {
      await prisma.$transaction(async (tx) => {
        await tx.fetchCount.deleteMany({ where: { hour, instance } });
        const data = counts.map((count) => ({ ...count, hour, instance }));
        await tx.fetchCount.createMany({ data, skipDuplicates: true });
      });
    },

    async fetchCountsFrom(hour: Date): Promise<FetchCount[]> {
      return prisma.fetchCount.findMany({ where: { hour: { gte: hour } } });
    },

    async deleteFetchCounts(before: Date): Promise<void> {
      await prisma.fetchCount.deleteMany({ where: { hour: { lt: before } } });
    },
  };
}
