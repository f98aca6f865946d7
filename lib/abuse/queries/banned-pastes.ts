// The active pastes that a ban reaches.
import type { PrismaClient, Sanction } from '@/lib/infra/db/generated/client';

type Banned = Pick<Sanction, 'subject' | 'kind'>;

interface Batch {
  /** When the ban was made, or last repeated. */
  madeAt: Date;
  now: Date;
  limit: number;
  queuedOnly: boolean;
}

/** $1 is the ban's subject, and $2 the time. What an account was sent is its senders' doing. */
const liveFrom = ({ kind }: Banned) => `
  ${kind === 'account-ban' ? 'p.owner_id = $1 AND p.request_id IS NULL' : 'p.creator_hash = $1'}
  AND p.end_reason IS NULL AND p.erased_at IS NULL AND p.erase_claimed_at IS NULL
  AND (p.expires_at IS NULL OR p.expires_at > $2::timestamptz)`;

/** The account that made it. */
const AUTHOR = 'CASE WHEN p.request_id IS NULL THEN p.owner_id END';

const IS_QUEUED =
  'EXISTS (SELECT 1 FROM reports r WHERE r.paste_id = p.id AND r.resolved_at IS NULL)';

export function bannedPasteQueries(prisma: PrismaClient) {
  /** A ban of an IP address does not stop moderators and admins, so it leaves their pastes up. */
  async function ownersSpared({ kind }: Banned): Promise<string[]> {
    if (kind === 'account-ban') return [];
    const staff = await prisma.user.findMany({
      where: { role: { in: ['moderator', 'admin'] }, bannedAt: null },
      select: { id: true },
    });
    return staff.map(({ id }) => id);
  }

  return {
    /** A paste that was restored after the ban stays up, unless the ban is repeated. */
    async pastesToEnd(ban: Sanction, { madeAt, now, limit, queuedOnly }: Batch) {
      const spared = await ownersSpared(ban);
      return prisma.$queryRawUnsafe<{ id: string }[]>(
        `SELECT p.id FROM pastes p WHERE ${liveFrom(ban)}
           AND coalesce(${AUTHOR}, '') <> ALL ($3::text[])
           AND NOT EXISTS (SELECT 1 FROM audit a
             WHERE a.subject_id = p.id AND a.action = 'restore' AND a.at >= $4::timestamptz)
           ${queuedOnly ? `AND ${IS_QUEUED}` : ''}
         LIMIT $5::int`,
        ...[ban.subject, now.toISOString(), spared, madeAt.toISOString(), limit],
      );
    },

    async countReach(banned: Banned, now: Date) {
      const spared = await ownersSpared(banned);
      const owners = await prisma.$queryRawUnsafe<{ ownerId: string | null; pastes: number }[]>(
        `SELECT ${AUTHOR} AS "ownerId", count(*)::int AS pastes
         FROM pastes p WHERE ${liveFrom(banned)} GROUP BY 1`,
        banned.subject,
        now.toISOString(),
      );
      const reach = { pastes: 0, accounts: 0, sparedPastes: 0 };
      for (const { ownerId, pastes } of owners) {
        const isSpared = ownerId !== null && spared.includes(ownerId);
        reach[isSpared ? 'sparedPastes' : 'pastes'] += pastes;
        if (ownerId !== null && !isSpared) reach.accounts++;
      }
      return reach;
    },
  };
}
