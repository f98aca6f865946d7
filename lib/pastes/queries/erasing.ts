// Citus cannot lock rows across shards, so each of these selects keys and then changes rows by key.
import type { PrismaClient } from '@/lib/infra/db/generated/client';
import { type RunStatement, textArray, within } from '@/lib/infra/db/statement';
import { addEntries, entryOf } from '@/lib/callers/queries/audit';
import { endedBytesOf, endedOf } from './quota';
import { seriesStillActive } from './series';

export interface Erasable {
  id: string;
  ownerId: string | null;
  bodyKey: string | null;
  stream: string | null;
}

const UNCLAIMED =
  'erase_at <= $1::timestamptz AND erased_at IS NULL AND erase_claimed_at IS DISTINCT FROM $1';

const SELECT_DUE = `SELECT to_json(id)::text FROM pastes WHERE ${UNCLAIMED} ORDER BY erase_at LIMIT $2::int`;

/** No index serves the `coalesce`, so the rows are found by id and not among all that are due. */
const CLAIM = `
  WITH claimed AS (
    UPDATE pastes SET erase_claimed_at = $1::timestamptz
    WHERE id = ANY ($2::text[]) AND coalesce(${UNCLAIMED}, false) RETURNING id, owner_id, body_key, stream
  )
  SELECT json_build_object('id', id, 'ownerId', owner_id, 'bodyKey', body_key, 'stream', stream)::text
  FROM claimed`;

/** A tombstone says that a paste ended, and nothing of what it held. Gives the ids of takedowns. */
const LEAVE_TOMBSTONES = `
  WITH erased AS (
    UPDATE pastes SET erased_at = $1::timestamptz, version = version + 1, restorable = false,
      body_key = NULL, body_crc32 = 0, block_sums = NULL, size = 0, sha256 = NULL, title = NULL,
      file_name = NULL, syntax = NULL, charset = NULL, image_type = NULL, key_check = NULL,
      password_hash = NULL, fork_of = NULL, file_names = NULL, manifest = NULL,
      seal_at = NULL, stream = NULL,
      owner_id = CASE WHEN burn OR takedown_reason IS NOT NULL THEN owner_id END
    WHERE id = ANY ($2::text[]) AND erased_at IS NULL RETURNING id, takedown_reason
  )
  SELECT to_json(id)::text FROM erased WHERE takedown_reason IS NOT NULL`;

export function eraseQueries(prisma: PrismaClient, run: RunStatement) {
  return {
    async countErasable(now: Date): Promise<number> {
      return prisma.paste.count({ where: { eraseAt: { not: null, lte: now }, erasedAt: null } });
    },

    /**
     * Claims the rows that have waited longest. A row claimed at `now` itself is passed over, so a
     * run that keeps one `now` moves on from bodies that it failed to delete.
     */
    async claimErasable(now: Date, limit: number, id?: string): Promise<Erasable[]> {
      const at = now.toISOString();
      const ids = id === undefined ? await run<string>(SELECT_DUE, at, `${limit}`) : [id];
      return ids.length === 0 ? [] : run<Erasable>(CLAIM, at, textArray(ids));
    },

    /**
     * Claims just enough of an owner's ended pastes to bring them within the quota, those due soonest
     * first. Null if they are over it and all are takedowns, which are kept for appeal.
     */
    async claimSurplus(
      ownerId: string,
      quotaBytes: number,
      now: Date,
      limit: number,
    ): Promise<Erasable[] | null> {
      const where = { OR: endedOf(ownerId, now), takedownReason: null };
      const oldest = await prisma.paste.findMany({
        where,
        orderBy: [{ eraseAt: 'asc' }, { id: 'asc' }],
        select: { id: true, size: true },
        take: limit,
      });
      // Summed after the list, so that what a rival erases meanwhile makes this claim less, not more.
      let surplus = (await endedBytesOf(prisma, ownerId, now)) - quotaBytes;
      if (oldest.length === 0 && surplus > 0) return null;
      const ids = oldest.filter(({ size }) => (surplus -= size) + size > 0).map(({ id }) => id);
      return prisma.paste.updateManyAndReturn({
        where: { ...where, id: { in: ids } },
        // Due, so that a sweep finishes whatever is left.
        data: { eraseAt: now, eraseClaimedAt: now },
        select: { id: true, ownerId: true, bodyKey: true, stream: true },
      });
    },

    /** Leaves tombstones, and audits those of takedowns. An owner who may ask why, or when it was read, is kept. */
    async markErased(ids: string[], now: Date): Promise<void> {
      await prisma.$transaction(async (tx) => {
        const step = within(tx);
        const takenDown = await step<string>(LEAVE_TOMBSTONES, now.toISOString(), textArray(ids));
        const act = { at: now, action: 'erased', actor: '(sweeper)', detail: null };
        await addEntries(
          tx,
          takenDown.map((id) => entryOf(id, act)),
        );
        await step('DELETE FROM reports WHERE paste_id = ANY ($1::text[])', textArray(ids));
      });
    },

    /** A legal takedown answers 451 for good. */
    async deleteTombstones(erasedBefore: Date, limit: number, now: Date): Promise<string[]> {
      const rows = await prisma.paste.findMany({
        where: {
          erasedAt: { not: null, lte: erasedBefore },
          OR: [{ endReason: null }, { endReason: { not: 'legal' } }],
        },
        select: { id: true, seriesId: true },
        take: limit,
      });
      const active = await seriesStillActive(
        prisma,
        rows.flatMap(({ seriesId }) => seriesId ?? []),
        now,
      );
      const kept = rows.filter(({ seriesId }) => active.has(seriesId)).map(({ id }) => id);
      if (kept.length > 0)
        await prisma.paste.updateMany({ where: { id: { in: kept } }, data: { erasedAt: now } });
      const ids = rows.filter(({ seriesId }) => !active.has(seriesId)).map(({ id }) => id);
      if (ids.length > 0) await prisma.paste.deleteMany({ where: { id: { in: ids } } });
      return ids;
    },
  };
}
