import { inPacedSteps } from '@/lib/infra/async/repeat';
import { PastewellError } from '@/lib/shared/errors';
import { DAY } from '@/lib/shared/units/duration';
import { eraseChunks } from './body/chunks';
import { undoAllDoubtfulViews } from './doubtful-views';
import type { Erasable } from './queries/erasing';
import { eraseEntries } from './search/entries';
import type { PasteServices } from './services';

/** For this long after its bytes are erased a link answers 410, and after that 404. */
const TOMBSTONE_MS = 90 * DAY;

export interface SweepOptions {
  /** Counts what is due, and changes nothing. */
  dryRun?: boolean;
  /** Takes no rest between batches, for an operator who wants a backlog gone. */
  unpaced?: boolean;
  signal?: AbortSignal;
  batchSize?: number;
  /** With the batch size, caps a run. What is left waits for the next. */
  maxBatches?: number;
}

export type SweepCounts = {
  due: number;
  erased: number;
  failed: number;
  tombstonesRemoved: number;
  /** Idempotency keys that have run out. */
  keysRemoved: number;
};

const reservationEnded = () =>
  new PastewellError('gone', 'This upload was deleted, or it expired. Reserve a new one.');

/** Bodies go first, and a row is settled only if its body really went. Returns how many were. */
export async function eraseClaimed(services: PasteServices, claimed: Erasable[]): Promise<number> {
  const { db, blobs, cache, pastes } = services;
  // A PUT that went on would hold bytes that no row counts.
  await Promise.all(claimed.map(({ id }) => pastes.staging.stop(id, reservationEnded)));
  await eraseEntries(services, claimed);
  const deleted = new Set(await blobs.delete(claimed.flatMap(({ bodyKey }) => bodyKey ?? [])));
  const erased: Erasable[] = [];
  for (const paste of claimed) {
    if (paste.bodyKey !== null && !deleted.has(paste.bodyKey)) continue;
    if (paste.stream === null || (await eraseChunks(services, paste))) erased.push(paste);
  }
  await db.markErased(
    erased.map(({ id }) => id),
    new Date(services.now()),
  );
  for (const { id } of claimed) cache.forget(id);
  return erased.length;
}

export async function eraseBatch(
  services: PasteServices,
  startedAt: Date,
  size: number,
  onlyId?: string,
) {
  await undoAllDoubtfulViews(services);
  const claimed = await services.db.claimErasable(startedAt, size, onlyId);
  const erased = claimed.length === 0 ? 0 : await eraseClaimed(services, claimed);
  return { claimed: claimed.length, erased };
}

/** Erases the bytes of ended pastes. Readers never wait for this: they check the clock. */
export async function sweep(
  services: PasteServices,
  options: SweepOptions = {},
): Promise<SweepCounts> {
  const { db, cache } = services;
  const { dryRun = false, batchSize = 1000, maxBatches = 200 } = options;
  const now = new Date(services.now());
  const due = await db.countErasable(now);
  const counts = { due, erased: 0, failed: 0, tombstonesRemoved: 0, keysRemoved: 0 };
  if (dryRun) return counts;

  const paced = (step: () => Promise<boolean>) =>
    inPacedSteps(async () => (await step()) && !services.load.sheds('sweeps'), maxBatches, options);

  await paced(async () => {
    const { claimed, erased } = await eraseBatch(services, now, batchSize);
    counts.erased += erased;
    counts.failed += claimed - erased;
    // A store that refuses as many as this is in trouble, and is left alone until the next run.
    return claimed === batchSize && counts.failed < 2 * batchSize;
  });
  await paced(async () => {
    const ids = await db.deleteTombstones(new Date(now.getTime() - TOMBSTONE_MS), batchSize, now);
    for (const id of ids) cache.forget(id);
    counts.tombstonesRemoved += ids.length;
    return ids.length === batchSize;
  });
  await paced(async () => {
    const removed = await db.deleteExpiredKeys(now, batchSize);
    counts.keysRemoved += removed;
    return removed === batchSize;
  });
  return counts;
}
