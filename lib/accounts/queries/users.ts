import { impose } from '@/lib/callers/queries/listings';
import type {
  Identity,
  LinkPurpose,
  Prisma,
  PrismaClient,
  Sanction,
  User,
} from '@/lib/infra/db/generated/client';
import { type Act, addEntries, entryOf } from '@/lib/callers/queries/audit';
import { newEvent } from '@/lib/infra/db/queries/outbox';
import { changedAt } from '@/lib/pastes/queries/pastes';

export type ProviderIdentity = Omit<Identity, 'userId'>;

/** A one-time link, and the audit entry for its use. */
interface LinkUse {
  tokenHash: string;
  purpose: LinkPurpose;
  act: Act;
}

export interface NewUser {
  user: Pick<User, 'id' | 'username' | 'email' | 'passwordHash' | 'role' | 'createdAt'>;
  /** Used up by this sign-up, and only if it succeeds. */
  link?: LinkUse;
  identity?: ProviderIdentity;
}

export type UserChanges = Partial<
  Pick<User, 'email' | 'role' | 'defaultExpiry' | 'defaultVisibility' | 'passwordHash' | 'bannedAt'>
>;

/** Deleting the link is what uses it, so of two that race for one, one wins. */
async function spendLink(tx: Prisma.TransactionClient, { act, ...link }: LinkUse, userId: string) {
  const { count } = await tx.oneTimeLink.deleteMany({
    where: { ...link, expiresAt: { gt: act.at } },
  });
  if (count === 1) await addEntries(tx, [entryOf(userId, act)]);
  return count === 1;
}

async function applyChanges(tx: Prisma.TransactionClient, id: string, changes: UserChanges) {
  const endsSessions = Boolean(changes.passwordHash ?? changes.bannedAt);
  // A link that was mailed to the old email, or for the old password, must not work any more.
  // So there is then no reason to wait before mailing another.
  const voidsLinks = endsSessions || changes.email !== undefined;
  const [user] = await tx.user.updateManyAndReturn({
    where: { id },
    data: {
      ...changes,
      ...(voidsLinks && { resetAskedAt: null }),
      sessionEpoch: { increment: endsSessions ? 1 : 0 },
    },
  });
  if (endsSessions) await tx.session.deleteMany({ where: { userId: id } });
  if (voidsLinks) await tx.oneTimeLink.deleteMany({ where: { userId: id } });
  return user ?? null;
}

export function userQueries(prisma: PrismaClient) {
  return {
    async insertUser({
      user,
      link,
      identity,
    }: NewUser): Promise<User | 'username_taken' | 'link_used'> {
      return prisma.$transaction(async (tx) => {
        const [made] = await tx.user.createManyAndReturn({ data: user, skipDuplicates: true });
        if (!made) return 'username_taken';
        if (link && !(await spendLink(tx, link, made.id))) {
          await tx.user.delete({ where: { id: made.id } });
          return 'link_used';
        }
        if (user.role === 'admin') await tx.oneTimeLink.deleteMany({ where: { purpose: 'setup' } });
        if (identity) await tx.identity.create({ data: { ...identity, userId: made.id } });
        return made;
      });
    },

    async findUser(where: { id: string } | { username: string }): Promise<User | null> {
      return prisma.user.findUnique({ where });
    },

    async hasAdmin(): Promise<boolean> {
      const where = { role: 'admin', bannedAt: null } as const;
      return (await prisma.user.findFirst({ where, select: { id: true } })) !== null;
    },

    /** A new password or a ban ends every session in the same commit. */
    async changeUser(id: string, changes: UserChanges): Promise<User | null> {
      return prisma.$transaction((tx) => applyChanges(tx, id, changes));
    },

    /** The same, by a moderator. With `ban`, a job then takes down the user's pastes for its reason. */
    async moderateUser(
      id: string,
      changes: UserChanges,
      acts: Act[],
      ban?: Sanction,
    ): Promise<User | null> {
      return prisma.$transaction(async (tx) => {
        const user = await applyChanges(tx, id, changes);
        if (!user) return null;
        await addEntries(
          tx,
          acts.map((act) => entryOf(id, act)),
        );
        if (changes.bannedAt === null)
          await tx.sanction.deleteMany({ where: { subject: id, kind: 'account-ban' } });
        if (ban && changes.bannedAt) {
          await impose(tx, ban);
          await tx.outboxEvent.createMany({
            data: newEvent('creator.banned', id, changes.bannedAt),
          });
        }
        return user;
      });
    },

    async resetPassword(link: LinkUse, userId: string, passwordHash: string): Promise<User | null> {
      return prisma.$transaction(async (tx) =>
        (await spendLink(tx, link, userId)) ? applyChanges(tx, userId, { passwordHash }) : null,
      );
    },

    /** Queues a mail for each account of that name or address that has not had one since `since`. */
    async askForReset(login: string, since: Date, now: Date, limit: number): Promise<void> {
      const waiting = { OR: [{ resetAskedAt: null }, { resetAskedAt: { lte: since } }] };
      const named = login.includes('@')
        ? { email: login }
        : { username: login, email: { not: null } };
      await prisma.$transaction(async (tx) => {
        const users = await tx.user.findMany({
          where: { ...named, passwordHash: { not: null }, bannedAt: null },
          orderBy: { createdAt: 'asc' },
          select: { id: true },
          take: limit,
        });
        const asked = await tx.user.updateManyAndReturn({
          where: { id: { in: users.map(({ id }) => id) }, ...waiting },
          data: { resetAskedAt: now },
          select: { id: true },
        });
        await tx.outboxEvent.createMany({
          data: asked.map(({ id }) => newEvent('user.forgot-password', id, now)),
        });
      });
    },

    /** Sessions, tokens and identities go with the row. The event sees to the active pastes. */
    async deleteUser(id: string, now: Date): Promise<void> {
      await prisma.$transaction(async (tx) => {
        await tx.user.deleteMany({ where: { id } });
        await tx.paste.updateMany({
          where: { ownerId: id, takedownReason: { not: null }, restorable: true },
          data: { restorable: false, ...changedAt(now) },
        });
        await tx.outboxEvent.createMany({ data: newEvent('user.deleted', id, now) });
      });
    },

    async findUserByIdentity(identity: ProviderIdentity): Promise<User | null> {
      return prisma.user.findFirst({ where: { identities: { some: identity } } });
    },

    async providersOf(userId: string): Promise<string[]> {
      const rows = await prisma.identity.findMany({
        where: { userId },
        orderBy: { provider: 'asc' },
      });
      return rows.map(({ provider }) => provider);
    },

    /** False when the identity is someone's already, or the user has another from that provider. */
    async linkIdentity(userId: string, identity: ProviderIdentity): Promise<boolean> {
      const { count } = await prisma.identity.createMany({
        data: { ...identity, userId },
        skipDuplicates: true,
      });
      return count === 1;
    },

    async unlinkIdentity(userId: string, provider: string): Promise<void> {
      await prisma.identity.deleteMany({ where: { userId, provider } });
    },
  };
}
