import type { Paste, Prisma, PrismaClient } from '@/lib/infra/db/generated/client';
import { type RunStatement, within } from '@/lib/infra/db/statement';
import { type NewEvent, newEvent } from '@/lib/infra/db/queries/outbox';
import type { Body } from '../body/body';
import { isSearchable } from '../search/searched-text';
import { blockSumQueries } from './block-sums';
import { insertRows } from './insert-rows';
import { chargeOwners, type ChargeRefusal } from './quota';
import { spendUse } from './requests';

export interface NewPaste {
  paste: Paste;
  /** The reservation that this paste settles. */
  key: { keyHash: string; holder: string } | null;
  /** The version that it follows. */
  base?: Paste;
}

export type InsertOutcome =
  'created' | 'id_taken' | 'key_lost' | 'base_changed' | 'link_ended' | ChargeRefusal;

export type Ending = Pick<Paste, 'expiresAt' | 'eraseAt' | 'endReason' | 'endAttempt'>;

export type Completion = Ending &
  Body &
  Pick<Paste, 'sha256' | 'charset' | 'imageType' | 'syntax' | 'createdAt'> & {
    sums: Uint8Array | null;
  };

export type RowKey = Pick<Paste, 'id' | 'version'>;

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

/**
 * False if the base has been revised, ended or claimed since it was read. The lock on its row is what
 * puts rival edits in order, and an edit and a delete.
 */
async function supersede(tx: Prisma.TransactionClient, { paste, base }: NewPaste) {
  if (!base) return true;
  const { id, nextId, ownerId, revision } = base;
  const { count } = await tx.paste.updateMany({
    where: { id, nextId, ownerId, endReason: null, eraseClaimedAt: null },
    data: {
      seriesId: paste.seriesId,
      revision: revision ?? 1,
      nextId: paste.id,
      ...changedAt(paste.createdAt),
    },
  });
  if (count === 1)
    await tx.outboxEvent.createMany({ data: newEvent('paste.changed', id, paste.createdAt) });
  return count === 1;
}

/** A paste has a base or a request link, never both, so a refusal has only the key to undo. */
async function settle(tx: Prisma.TransactionClient, item: NewPaste) {
  if (!(await settleKey(tx, item))) return 'key_lost';
  const { id, requestId, createdAt } = item.paste;
  if (await (requestId ? spendUse(tx, requestId, id, createdAt) : supersede(tx, item))) return null;
  if (item.key) await tx.idempotencyKey.deleteMany({ where: item.key });
  return requestId ? 'link_ended' : 'base_changed';
}

export function eventsToIndex(paste: Paste, now: Date) {
  return isSearchable(paste) ? [newEvent('paste.searchable', paste.id, now)] : [];
}

/** The events of a paste that has become readable. */
export function eventsOfNew(paste: Paste, now: Date, replicated: boolean) {
  const { id } = paste;
  return [
    newEvent('paste.created', id, now),
    ...(replicated ? [newEvent('paste.stored', id, now)] : []),
    ...eventsToIndex(paste, now),
  ];
}

async function placeAll(run: RunStatement, batch: NewPaste[], replicated: boolean) {
  const bodyKeys = await insertRows(
    run,
    batch.map(({ paste }) => paste),
    (paste) => {
      const { id, createdAt, pending, sealAt } = paste;
      if (sealAt) return [newEvent('paste.live', id, createdAt)];
      return pending ? [] : eventsOfNew(paste, createdAt, replicated);
    },
  );
  return batch.map(({ paste }): InsertOutcome =>
    bodyKeys.has(paste.bodyKey) ? 'created' : 'id_taken',
  );
}

/** Takes out again the pastes that do not fit their owner's quota, or have lost their key, base or link. */
async function placeAndSettle(
  tx: Prisma.TransactionClient,
  batch: NewPaste[],
  quotaBytes: number,
  replicated: boolean,
) {
  const outcomes = await placeAll(within(tx), batch, replicated);
  const placed = batch.filter((_, at) => outcomes[at] === 'created');
  const overQuota = await chargeOwners(
    tx,
    placed.map(({ paste }) => paste),
    quotaBytes,
  );

  for (const item of placed) {
    const { id } = item.paste;
    const refusal = overQuota.get(id) ?? (await settle(tx, item));
    if (refusal === null) continue;
    outcomes[batch.indexOf(item)] = refusal;
    await tx.paste.deleteMany({ where: { id } });
    await tx.outboxEvent.deleteMany({ where: { subjectId: id } });
  }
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
  eventsOf: (changed: Paste) => NewEvent[],
  sums?: Uint8Array | null,
): Promise<Paste | null> {
  return prisma.$transaction(async (tx) => {
    const isChanged = await changeAt(tx, key, changes, now);
    const paste = await tx.paste.findUnique({ where: { id: key.id } });
    if (isChanged && paste) {
      await tx.outboxEvent.createMany({ data: eventsOf(paste) });
      if (sums && changes.bodyKey)
        await blockSumQueries(within(tx)).saveBlockSums(key.id, changes.bodyKey, sums);
    }
    return paste;
  });
}

export function rowChangeQueries(prisma: PrismaClient, run: RunStatement) {
  return {
    /** One commit for all: their rows, their events and their idempotency keys. */
    async insertPastes(
      batch: NewPaste[],
      quotaBytes: number,
      replicated = false,
    ): Promise<InsertOutcome[]> {
      return batch.some(({ paste, key, base }) => key || base || paste.ownerId !== null)
        ? prisma.$transaction((tx) => placeAndSettle(tx, batch, quotaBytes, replicated))
        : placeAll(run, batch, replicated);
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
      return advance(prisma, { id, version }, ending, now, () => [
        newEvent('paste.ended', id, now),
      ]);
    },

    async completePaste(
      id: string,
      version: number,
      { sums, ...completion }: Completion,
      now: Date,
      replicated = false,
    ): Promise<Paste | null> {
      const changes = { ...completion, pending: false, pendingLifeMs: null };
      const eventsOf = (paste: Paste) => eventsOfNew(paste, now, replicated);
      return advance(prisma, { id, version }, changes, now, eventsOf, sums);
    },
  };
}
