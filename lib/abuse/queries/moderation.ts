import { impose } from '@/lib/callers/queries/listings';
import type { Paste, PrismaClient, User } from '@/lib/infra/db/generated/client';
import { type Act, addEntries, entryOf } from '@/lib/callers/queries/audit';
import { newEvent } from '@/lib/infra/db/queries/outbox';
import { after, olderThan, type Position } from '@/lib/infra/db/queries/paging';
import { changeAt, changedAt, eventsToIndex, type RowKey } from '@/lib/pastes/queries/pastes';
import { addBlock, type HashBlock } from './sanctions';
import { addToDay, dayOf } from './statistics';

/** A moderator's change to a paste, with all that commits alongside it. */
export interface Ruling {
  changes: Partial<Paste>;
  act: Act;
  /** It ends the paste: caches are purged, its reports are closed, and it is counted. */
  ends?: boolean;
  /** Its creator's next pastes are held, or with `lift` no longer are. */
  watch?: { subject: string; until: Date } | { subject: string; lift: true };
  block?: HashBlock;
}

/** Recent pastes are those whose creator is still known, which is what their index covers. */
const RECENT = { creatorHash: { not: null } };

export function moderationQueries(prisma: PrismaClient) {
  return {
    /** Returns the changed row, or null if it was no longer at that version or a sweep has it. */
    async applyRuling(
      { id, version }: RowKey,
      { changes, act, ends, watch, block }: Ruling,
    ): Promise<Paste | null> {
      return prisma.$transaction(async (tx) => {
        if (!(await changeAt(tx, { id, version }, changes, act.at))) return null;
        await addEntries(tx, [entryOf(id, act)]);
        if (block) await addBlock(tx, block);
        if (ends) {
          await tx.outboxEvent.createMany({ data: newEvent('paste.ended', id, act.at) });
          await tx.report.updateMany({
            where: { pasteId: id, resolvedAt: null },
            data: { resolvedAt: act.at },
          });
          await addToDay(tx, { day: dayOf(act.at), name: 'takedowns', count: 1 });
        }
        if (watch && 'lift' in watch) {
          await tx.sanction.deleteMany({
            where: { subject: watch.subject, kind: 'watch', reason: id },
          });
        } else if (watch) {
          await impose(tx, { ...watch, kind: 'watch', reason: id, actor: act.actor, banRef: null });
        }
        const paste = await tx.paste.findUnique({ where: { id } });
        // While it was taken down, indexing passed it over.
        if (paste && changes.endReason === null)
          await tx.outboxEvent.createMany({ data: eventsToIndex(paste, act.at) });
        return paste;
      });
    },

    async releaseHold(id: string, now: Date): Promise<void> {
      await prisma.paste.updateMany({
        where: { id, held: true },
        data: { held: false, ...changedAt(now) },
      });
    },

    /** Oldest first. */
    async recentPastes(from: Position | undefined, before: Date, limit: number) {
      return prisma.paste.findMany({
        where: { ...RECENT, createdAt: { lt: before }, ...after('createdAt', from) },
        orderBy: [{ createdAt: 'asc' }, { id: 'asc' }],
        select: { id: true, createdAt: true },
        take: limit,
      });
    },

    async forgetCreators(ids: string[]): Promise<void> {
      await prisma.paste.updateMany({ where: { id: { in: ids } }, data: { creatorHash: null } });
    },

    /** Newest first. */
    async takedownsOf(
      ownerId: string,
      from: Position | undefined,
      limit: number,
    ): Promise<Paste[]> {
      return prisma.paste.findMany({
        where: {
          ownerId,
          requestId: null,
          takedownReason: { not: null },
          ...olderThan('expiresAt', from),
        },
        orderBy: [{ expiresAt: 'desc' }, { id: 'desc' }],
        take: limit,
      });
    },

    async usernamesOf(ids: string[]): Promise<Pick<User, 'id' | 'username'>[]> {
      return prisma.user.findMany({
        where: { id: { in: ids } },
        select: { id: true, username: true },
      });
    },

    async listUsers(start: string, afterName: string, limit: number): Promise<User[]> {
      return prisma.user.findMany({
        // Prisma passes LIKE's wildcards through.
        where: { username: { startsWith: start.replace(/[\\%_]/g, '\\$&'), gt: afterName } },
        orderBy: { username: 'asc' },
        take: limit,
      });
    },
  };
}
