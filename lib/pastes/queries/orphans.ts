import type { Orphan, PrismaClient } from '@/lib/infra/db/generated/client';
import { chunkKeysOf } from '../body/stream';

export function orphanQueries(prisma: PrismaClient) {
  return {
    /** The body keys that these pastes name. */
    async bodyKeysOf(ids: string[]): Promise<string[]> {
      const rows = await prisma.paste.findMany({
        where: { id: { in: ids } },
        select: { bodyKey: true, stream: true },
      });
      return rows.flatMap((row) => (row.bodyKey ? [row.bodyKey, ...chunkKeysOf(row)] : []));
    },

    async listOrphans(): Promise<Orphan[]> {
      return prisma.orphan.findMany();
    },

    async recordOrphans(bodyKeys: string[], foundAt: Date): Promise<void> {
      const data = bodyKeys.map((bodyKey) => ({ bodyKey, foundAt }));
      await prisma.orphan.createMany({ data, skipDuplicates: true });
    },

    async forgetOrphans(bodyKeys: string[]): Promise<void> {
      await prisma.orphan.deleteMany({ where: { bodyKey: { in: bodyKeys } } });
    },
  };
}
