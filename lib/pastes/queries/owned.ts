import type { Paste, Prisma, PrismaClient } from '@/lib/infra/db/generated/client';
import { newEvent } from '@/lib/infra/db/queries/outbox';
import { olderThan, type Position } from '@/lib/infra/db/queries/paging';
import { RESERVATION_MS } from '@/lib/shared/limits';
import { changedAt, type Ending } from './pastes';
import { charge, activeOf, type QuotaRefusal, storageOf, unendedOf } from './quota';

export interface PasteFilter {
  ownerId: string;
  /** Anywhere in the title or a file's name, in any case. */
  title?: string;
  syntax?: string;
  visibility?: Paste['visibility'];
  /** Only what a stranger could read: no password, burn or encrypted paste, and none that is held. */
  openOnly?: boolean;
  /** Uploads that are reserved and not complete, in place of pastes. */
  unfinished?: boolean;
  /** View-limited pastes that were used up or have expired, in place of active ones. */
  ended?: boolean;
  /** A request link's id, or `any`. */
  request?: string;
  /** Otherwise a paste is listed once, as its newest version. */
  everyVersion?: boolean;
  /** The last of the page before. */
  after?: Position;
}

/** The time is there for the index, so that older pastes are not looked at. */
function reservedAt(now: Date): Prisma.PasteWhereInput {
  return { pending: true, createdAt: { gte: new Date(now.getTime() - RESERVATION_MS) } };
}

function named(text: string): Prisma.PasteWhereInput {
  // Prisma passes LIKE's wildcards through.
  const like = { contains: text.replace(/[\\%_]/g, '\\$&'), mode: 'insensitive' } as const;
  return { OR: [{ title: like }, { fileName: like }, { fileNames: like }] };
}

function endedViewLimited(ownerId: string, now: Date): Prisma.PasteWhereInput {
  return {
    ...{ ownerId, burn: true },
    OR: [{ endReason: 'burned' }, { endReason: null, expiresAt: { lte: now } }],
  };
}

function matching(filter: PasteFilter, now: Date): Prisma.PasteWhereInput {
  const { ownerId, title, syntax, visibility, request, after } = filter;
  const { openOnly, unfinished, ended, everyVersion } = filter;
  return {
    ...(ended ? endedViewLimited(ownerId, now) : activeOf(ownerId, now)),
    requestId: request === 'any' ? { not: null } : request,
    ...(unfinished ? reservedAt(now) : { pending: false }),
    ...(!everyVersion && { nextId: null }),
    syntax,
    visibility,
    ...(openOnly && { burn: false, passwordHash: null, keyCheck: null, held: false }),
    AND: [title ? named(title) : {}, olderThan('createdAt', after)],
  };
}

export function ownedPasteQueries(prisma: PrismaClient) {
  return {
    /** Newest first. */
    async listPastes(filter: PasteFilter, limit: number, now: Date): Promise<Paste[]> {
      return prisma.paste.findMany({
        where: matching(filter, now),
        orderBy: [{ createdAt: 'desc' }, { id: 'desc' }],
        take: limit,
      });
    },

    /** An unfinished upload or an older version takes up quota, but is not counted as a paste. */
    async storageOf(ownerId: string, now: Date) {
      const olderVersions = { ...activeOf(ownerId, now), nextId: { not: null } };
      const [{ pastes, usedBytes }, older, unfinished] = await Promise.all([
        storageOf(prisma, ownerId, now),
        prisma.paste.count({ where: olderVersions }),
        prisma.paste.count({ where: matching({ ownerId, unfinished: true }, now) }),
      ]);
      return { pastes: Math.max(0, pastes - older - unfinished), usedBytes };
    },

    async unendedPasteIds(ownerId: string, limit: number): Promise<string[]> {
      const where = { ...unendedOf(ownerId), eraseClaimedAt: null };
      const rows = await prisma.paste.findMany({ where, select: { id: true }, take: limit });
      return rows.map(({ id }) => id);
    },

    /** Ends those of `ids` that are this owner's and can still be ended, and returns them. */
    async endOwnedPastes(
      ownerId: string,
      ids: string[],
      ending: Omit<Ending, 'endAttempt'>,
      now: Date,
    ): Promise<string[]> {
      return prisma.$transaction(async (tx) => {
        // As with a single delete, one that was taken down is not to come back.
        await tx.paste.updateMany({
          where: { id: { in: ids }, ownerId, restorable: true },
          data: { restorable: false, ...changedAt(now) },
        });
        const ended = await tx.paste.updateManyAndReturn({
          where: { id: { in: ids }, ownerId, endReason: null, eraseClaimedAt: null },
          data: { ...ending, ...changedAt(now) },
          select: { id: true },
        });
        await tx.outboxEvent.createMany({
          data: ended.map(({ id }) => newEvent('paste.ended', id, now)),
        });
        return ended.map(({ id }) => id);
      });
    },

    /** Gives the owner all of these that are still nobody's, or none if they would not fit. */
    async claimPastes(
      ownerId: string,
      ids: string[],
      quotaBytes: number,
      now: Date,
    ): Promise<string[] | QuotaRefusal> {
      return prisma.$transaction(async (tx) => {
        const claimed = await tx.paste.updateManyAndReturn({
          where: { id: { in: ids }, ownerId: null, endReason: null },
          data: { ownerId, ...changedAt(now) },
          select: { id: true, size: true },
        });
        if (claimed.length === 0) return [];
        const claimedIds = claimed.map(({ id }) => id);
        const bytes = claimed.reduce((sum, { size }) => sum + size, 0);
        const excess = await charge(tx, ownerId, { bytes, quotaBytes, now });
        if (excess === 0) {
          const data = claimedIds.map((id) => newEvent('paste.searchable', id, now));
          await tx.outboxEvent.createMany({ data });
          return claimedIds;
        }

        await tx.paste.updateMany({ where: { id: { in: claimedIds } }, data: { ownerId: null } });
        return excess === null ? 'owner_gone' : 'over_quota';
      });
    },
  };
}
