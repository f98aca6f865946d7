import type { Paste, Prisma, PrismaClient } from '../generated/client';
import { newEvent } from './outbox-queries';
import { chargeOwners, type QuotaRefusal } from './quota';

export interface NewPaste {
  paste: Paste;
  /** The reservation that this paste settles. */
  key: { keyHash: string; holder: string } | null;
}

export type InsertOutcome = 'created' | 'id_taken' | 'key_lost' | QuotaRefusal;

export type Ending = Pick<Paste, 'expiresAt' | 'eraseAt' | 'endReason' | 'endAttempt'>;

export type Completion = Ending &
  Pick<
    Paste,
    'bodyKey' | 'bodyCrc32' | 'sha256' | 'charset' | 'imageType' | 'syntax' | 'createdAt'
  >;

export type RowKey = Pick<Paste, 'id' | 'version'>;
export type Change = RowKey & { changedAt: Date };

/** Part of every update that a cache must learn of. */
export function changedAt(now: Date) {
  return { version: { increment: 1 }, changedAt: now };
}

/** False when the lease ran out and another attempt took the key. */
async function settleKey(tx: Prisma.TransactionClient, { paste, key }: NewPaste) {
  if (!key) return true;
  const { count } = await tx.idempotencyKey.updateMany({
    where: key,
    data: { leaseUntil: null, pasteId: paste.id, pasteExpiresAt: paste.expiresAt },
  });
  return count === 1;
}

/** The events of a paste that has become readable. */
function eventsOfNew(id: string, now: Date, replicated: boolean) {
  return [
    newEvent('paste.created', id, now),
    ...(replicated ? [newEvent('paste.stored', id, now)] : []),
  ];
}

async function insertAll(
  tx: Prisma.TransactionClient,
  batch: NewPaste[],
  quotaBytes: number,
  replicated: boolean,
) {
  const inserted = await tx.paste.createManyAndReturn({
    data: batch.map(({ paste }) => paste),
    select: { bodyKey: true },
    skipDuplicates: true,
  });
  // Body keys tell apart two pastes of one batch that drew the same id.
  const bodyKeys = new Set(inserted.map(({ bodyKey }) => bodyKey));

  const placed = batch.filter(({ paste }) => bodyKeys.has(paste.bodyKey));
  const overQuota = await chargeOwners(
    tx,
    placed.map(({ paste }) => paste),
    quotaBytes,
  );

  const outcomes: InsertOutcome[] = [];
  for (const item of batch) {
    const { id, bodyKey } = item.paste;
    const outcome = bodyKeys.has(bodyKey)
      ? (overQuota.get(id) ?? ((await settleKey(tx, item)) ? 'created' : 'key_lost'))
      : 'id_taken';
    if (outcome !== 'created' && outcome !== 'id_taken') await tx.paste.delete({ where: { id } });
    outcomes.push(outcome);
  }

  await tx.outboxEvent.createMany({
    data: batch
      .filter(({ paste }, at) => outcomes[at] === 'created' && !paste.pending)
      .flatMap(({ paste }) => eventsOfNew(paste.id, paste.createdAt, replicated)),
  });
  return outcomes;
}

/**
 * False if the row is no longer at that version, or a sweep has it. It does not return the row,
 * since Citus refuses the casts with which Prisma would return an enum from an UPDATE.
 */
export async function changeAt(
  tx: Prisma.TransactionClient,
  { id, version }: RowKey,
  changes: Partial<Paste>,
  now: Date,
): Promise<boolean> {
  const where = { id, version, eraseClaimedAt: null };
  return (
    (await tx.paste.updateMany({ where, data: { ...changes, ...changedAt(now) } })).count === 1
  );
}

/** Changes a row, with its events, if it is still at `version`. Returns the row as it then stands. */
function advance(
  prisma: PrismaClient,
  key: RowKey,
  changes: Partial<Paste>,
  now: Date,
  events: ReturnType<typeof newEvent>[],
): Promise<Paste | null> {
  return prisma.$transaction(async (tx) => {
    if (await changeAt(tx, key, changes, now)) await tx.outboxEvent.createMany({ data: events });
    return tx.paste.findUnique({ where: { id: key.id } });
  });
}

export function pasteQueries(prisma: PrismaClient) {
  return {
    /** One commit for all: their rows, their events and their idempotency keys. */
    async insertPastes(
      batch: NewPaste[],
      quotaBytes: number,
      replicated = false,
    ): Promise<InsertOutcome[]> {
      return prisma.$transaction((tx) => insertAll(tx, batch, quotaBytes, replicated));
    },

    async findPastes(ids: string[]): Promise<Paste[]> {
      return prisma.paste.findMany({ where: { id: { in: ids } } });
    },

    /** Oldest first. */
    async changesAfter(after: Pick<Change, 'changedAt' | 'id'>, limit: number): Promise<Change[]> {
      const rows = await prisma.paste.findMany({
        where: {
          changedAt: { not: null, gte: after.changedAt },
          OR: [{ changedAt: { gt: after.changedAt } }, { id: { gt: after.id } }],
        },
        orderBy: [{ changedAt: 'asc' }, { id: 'asc' }],
        select: { id: true, version: true, changedAt: true },
        take: limit,
      });
      return rows.filter((row): row is Change => row.changedAt !== null);
    },

    /** Puts a change at the head of the feed again. */
    async restamp(id: string, now: Date): Promise<void> {
      await prisma.paste.updateMany({ where: { id }, data: { changedAt: now } });
    },

    async endPaste(
      id: string,
      version: number,
      ending: Partial<Paste>,
      now: Date,
    ): Promise<Paste | null> {
      return advance(prisma, { id, version }, ending, now, [newEvent('paste.ended', id, now)]);
    },

    async completePaste(
      id: string,
      version: number,
      completion: Completion,
      now: Date,
      replicated = false,
    ): Promise<Paste | null> {
      const changes = { ...completion, pending: false, pendingLifeMs: null };
      return advance(prisma, { id, version }, changes, now, eventsOfNew(id, now, replicated));
    },

    /** Takes back the ending that `attempt` made, if it made one and no sweep has begun on it. */
    async undoEnding(id: string, attempt: string, before: Ending, now: Date): Promise<void> {
      await prisma.paste.updateMany({
        where: { id, endAttempt: attempt, eraseClaimedAt: null },
        data: { ...before, ...changedAt(now) },
      });
    },
  };
}
