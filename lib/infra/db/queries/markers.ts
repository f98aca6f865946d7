import type { PrismaClient } from '../generated/client';

/** Named notes that outlast a restart, such as how far a job has got. */
export function markerQueries(prisma: PrismaClient) {
  return {
    async readMarker(name: string): Promise<string | null> {
      return (await prisma.marker.findUnique({ where: { name } }))?.value ?? null;
    },

    async writeMarker(name: string, value: string): Promise<void> {
      await prisma.marker.upsert({ where: { name }, create: { name, value }, update: { value } });
    },

    async deleteMarker(name: string): Promise<void> {
      await prisma.marker.deleteMany({ where: { name } });
    },
  };
}
