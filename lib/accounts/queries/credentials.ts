import { type Act, addEntries, entryOf } from '@/lib/callers/queries/audit';
import type {
  ApiToken,
  OneTimeLink,
  PrismaClient,
  Session,
  User,
} from '@/lib/infra/db/generated/client';

/** The subject of an invitation's audit entry, since it has no account yet. */
const INVITES = 'invites';

export function credentialQueries(prisma: PrismaClient) {
  return {
    async insertSession(session: Session): Promise<void> {
      await prisma.session.create({ data: session });
    },

    async findSession(id: string): Promise<(Session & { user: User }) | null> {
      return prisma.session.findUnique({ where: { id }, include: { user: true } });
    },

    async deleteSession(id: string): Promise<void> {
      await prisma.session.deleteMany({ where: { id } });
    },

    /** False when the user already has as many as they may. */
    async insertToken(token: ApiToken, limit: number): Promise<boolean> {
      const { userId } = token;
      return prisma.$transaction(async (tx) => {
        // Changes nothing, but locks the user's row, so that rivals count one after another.
        await tx.user.updateMany({
          where: { id: userId },
          data: { sessionEpoch: { increment: 0 } },
        });
        if ((await tx.apiToken.count({ where: { userId } })) >= limit) return false;
        await tx.apiToken.create({ data: token });
        return true;
      });
    },

    async findToken(tokenHash: string): Promise<(ApiToken & { user: User }) | null> {
      return prisma.apiToken.findUnique({ where: { tokenHash }, include: { user: true } });
    },

    async listTokens(userId: string): Promise<ApiToken[]> {
      return prisma.apiToken.findMany({ where: { userId }, orderBy: { createdAt: 'desc' } });
    },

    async noteTokenUse(id: string, now: Date): Promise<void> {
      await prisma.apiToken.updateMany({ where: { id }, data: { lastUsedAt: now } });
    },

    async deleteToken(userId: string, id: string): Promise<boolean> {
      return (await prisma.apiToken.deleteMany({ where: { id, userId } })).count === 1;
    },

    async insertLink(link: OneTimeLink, act?: Act): Promise<void> {
      await prisma.$transaction(async (tx) => {
        await tx.oneTimeLink.create({ data: link });
        if (act) await addEntries(tx, [entryOf(link.userId ?? INVITES, act)]);
      });
    },

    async findLink(
      tokenHash: string,
      now: Date,
    ): Promise<(OneTimeLink & { user: User | null }) | null> {
      const where = { tokenHash, expiresAt: { gt: now } };
      return prisma.oneTimeLink.findFirst({ where, include: { user: true } });
    },

    async deleteSetupLinks(): Promise<void> {
      await prisma.oneTimeLink.deleteMany({ where: { purpose: 'setup' } });
    },

    async deleteExpiredCredentials(now: Date): Promise<number> {
      const where = { expiresAt: { lte: now } };
      const sessions = await prisma.session.deleteMany({ where });
      const links = await prisma.oneTimeLink.deleteMany({ where });
      return sessions.count + links.count;
    },
  };
}
