import type { Paste, Prisma, PrismaClient } from '@/lib/infra/db/generated/client';
import { newEvent } from '@/lib/infra/db/queries/outbox';
import { within } from '@/lib/infra/db/statement';
import type { Body } from '../body/body';
import { changeAt, eventsOfNew, type RowKey } from './pastes';
import { chargeOwners, type ChargeRefusal } from './quota';

export interface Growth {
  before: Paste;
  after: Paste;
  /** When it is to be scanned, unless a scan is queued already. */
  scanAt: number | null;
}

export type GrowthOutcome = 'grown' | 'changed' | ChargeRefusal;

type Sealed = Body & Pick<Paste, 'sha256' | 'charset' | 'imageType' | 'syntax'>;

/** Citus refuses `to_json` in the RETURNING clause itself. */
const WRITE = `
  WITH written AS (
    UPDATE pastes SET version = $3::int, size = $4::int, charset = $5, stream = $6,
      seal_at = $7::timestamptz, changed_at = $8::timestamptz
    WHERE id = $1 AND version = $2::int AND erase_claimed_at IS NULL RETURNING id
  )
  SELECT to_json(id)::text FROM written`;

/** False if the row is no longer `from`. */
async function write(tx: Prisma.TransactionClient, from: Paste, to: Paste): Promise<boolean> {
  const { version, size, charset, stream, sealAt, changedAt, createdAt } = to;
  const times = [sealAt, changedAt].map((time) => (time ?? createdAt).toISOString());
  const values = [from.id, from.version, version, size, charset, stream, ...times];
  return (await within(tx)(WRITE, ...values.map(String))).length > 0;
}

async function growAll(tx: Prisma.TransactionClient, batch: Growth[], quotaBytes: number) {
  const outcomes = new Map<Growth, GrowthOutcome>();
  // In one order everywhere, so that two transactions cannot each wait for the other's row.
  for (const item of batch.toSorted((a, b) => (a.before.id < b.before.id ? -1 : 1)))
    outcomes.set(item, (await write(tx, item.before, item.after)) ? 'grown' : 'changed');

  const grown = () => batch.filter((item) => outcomes.get(item) === 'grown');
  const charges = grown().map(({ before, after }) => ({
    ...after,
    size: after.size - before.size,
    createdAt: after.changedAt ?? after.createdAt,
  }));
  const refused = await chargeOwners(
    tx,
    charges.filter(({ size }) => size > 0),
    quotaBytes,
  );
  for (const item of grown()) {
    const refusal = refused.get(item.before.id);
    if (!refusal) continue;
    outcomes.set(item, refusal);
    await write(tx, item.after, item.before);
  }

  const scans = grown().flatMap(({ after, scanAt }) =>
    scanAt === null ? [] : newEvent('paste.created', after.id, new Date(scanAt)),
  );
  if (scans.length > 0) await tx.outboxEvent.createMany({ data: scans });
  return batch.map((item) => outcomes.get(item) ?? 'changed');
}

export function streamQueries(prisma: PrismaClient) {
  return {
    /** One commit for all the appends, each of which is made only if its row has not changed. */
    growPastes(batch: Growth[], quotaBytes: number): Promise<GrowthOutcome[]> {
      return prisma.$transaction((tx) => growAll(tx, batch, quotaBytes));
    },

    /** Seals a row that is still at that version. Returns the row as it then stands. */
    sealPaste(key: RowKey, sealed: Sealed, now: Date, replicated: boolean): Promise<Paste | null> {
      const { id } = key;
      return prisma.$transaction(async (tx) => {
        const isSealed = await changeAt(tx, key, { ...sealed, sealAt: null }, now);
        const paste = await tx.paste.findUnique({ where: { id } });
        if (isSealed && paste) {
          // Its timer has no more to do, and the scan of the whole covers one that was to come.
          const topic = { in: ['paste.live', 'paste.created'] };
          await tx.outboxEvent.deleteMany({ where: { subjectId: id, topic } });
          const data = [...eventsOfNew(paste, now, replicated), newEvent('paste.sealed', id, now)];
          await tx.outboxEvent.createMany({ data });
        }
        return paste;
      });
    },

    /** Once its chunks are erased. No reader can tell, so the version stays. */
    async forgetStream(id: string): Promise<void> {
      await prisma.paste.updateMany({ where: { id, sealAt: null }, data: { stream: null } });
    },
  };
}
