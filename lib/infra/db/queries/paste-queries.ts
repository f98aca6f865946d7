import type { Paste, Prisma, PrismaClient } from '../generated/client';
import { newEvent } from './outbox-queries';

export interface NewPaste {
  paste: Paste;
  /** The reservation that this paste settles. */
  key: { keyHash: string; holder: string } | null;
}

export type InsertOutcome = 'created' | 'id_taken' | 'key_lost';

export type Ending = Pick<Paste, 'expiresAt' | 'eraseAt' | 'endReason' | 'endAttempt'>;

/** False when the lease ran out and another attempt took the key. */
async function settleKey(tx: Prisma.TransactionClient, { paste, key }: NewPaste) {
  if (!key) return true;
  const { count } = await tx.idempotencyKey.updateMany({
    where: key,
    data: { leaseUntil: null, pasteId: paste.id, pasteExpiresAt: paste.expiresAt },
  });
  return count === 1;
}

async function insertAll(tx: Prisma.TransactionClient, batch: NewPaste[]) {
  const inserted = await tx.paste.createManyAndReturn({
    data: batch.map(({ paste }) => paste),
    select: { bodyKey: true },
    skipDuplicates: true,
  });
  // Body keys tell apart two pastes of one batch that drew the same id.
  const bodyKeys = new Set(inserted.map(({ bodyKey }) => bodyKey));

  const outcomes: InsertOutcome[] = [];
  for (const item of batch) {
    if (!bodyKeys.has(item.paste.bodyKey)) outcomes.push('id_taken');
    else if (await settleKey(tx, item)) outcomes.push('created');
    else {
      await tx.paste.delete({ where: { id: item.paste.id } });
      outcomes.push('key_lost');
    }
  }

  await tx.outboxEvent.createMany({
    data: batch
      .filter((_, at) => outcomes[at] === 'created')
      .map(({ paste }) => newEvent('paste.created', paste.id, paste.createdAt)),
  });
  return outcomes;
}

export function pasteQueries(prisma: PrismaClient) {
  return {
    /** One commit for all: their rows, their events and their idempotency keys. */
    async insertPastes(batch: NewPaste[]): Promise<InsertOutcome[]> {
      return prisma.$transaction((tx) => insertAll(tx, batch));
    },

    async findPastes(ids: string[]): Promise<Paste[]> {
      return prisma.paste.findMany({ where: { id: { in: ids } } });
    },

    /** Applies an ending if the row is still at `version`. Returns the row as it then stands. */
    async endPaste(id: string, version: number, ending: Ending, now: Date): Promise<Paste | null> {
      return prisma.$transaction(async (tx) => {
        const [ended] = await tx.paste.updateManyAndReturn({
          where: { id, version },
          data: { ...ending, version: version + 1 },
        });
        if (!ended) return tx.paste.findUnique({ where: { id } });
        await tx.outboxEvent.createMany({ data: newEvent('paste.ended', id, now) });
        return ended;
      });
    },

    /** Takes back the ending that `attempt` made, if it made one and no sweep has begun on it. */
    async undoEnding(id: string, attempt: string, before: Ending): Promise<void> {
      await prisma.paste.updateMany({
        where: { id, endAttempt: attempt, eraseClaimedAt: null },
        data: { ...before, version: { increment: 1 } },
      });
    },
  };
}
