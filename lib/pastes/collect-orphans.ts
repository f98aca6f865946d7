import { DAY } from '@/lib/shared/units/duration';
import { pasteIdOfBodyKey } from './body/key';
import type { PasteServices } from './services';

/** A younger body may belong to a create that is still under way. */
const MIN_AGE_MS = DAY;
const BATCH = 1000;
const MAX_PER_RUN = 100_000;

/** Crashes leave a few orphans. More than both of these looks like a rewound database. */
const USUAL_COUNT = 20;
const USUAL_SHARE = 0.01;

export interface OrphanOptions {
  dryRun?: boolean;
  /** The operator's word that an unusual number of orphans is no mistake. */
  confirm?: boolean;
  signal?: AbortSignal;
}

export type OrphanCounts = {
  bodies: number;
  orphans: number;
  erased: number;
  /** Why nothing was done, and what to do about it. */
  halted: string | null;
};

async function* inBatches<T>(items: AsyncIterable<T> | Iterable<T>): AsyncIterable<T[]> {
  let batch: T[] = [];
  for await (const item of items) {
    if (batch.push(item) < BATCH) continue;
    yield batch;
    batch = [];
  }
  if (batch.length > 0) yield batch;
}

async function findOrphans({ db, blobs }: PasteServices, now: number, signal?: AbortSignal) {
  const orphans = new Set<string>();
  let bodies = 0;
  for await (const batch of inBatches(blobs.list())) {
    signal?.throwIfAborted();
    bodies += batch.length;
    const old = batch.filter(({ writtenAt }) => writtenAt.getTime() <= now - MIN_AGE_MS);
    const named = new Set(await db.bodyKeysOf(old.map(({ key }) => pasteIdOfBodyKey(key))));
    for (const { key } of old) if (!named.has(key)) orphans.add(key);
    if (orphans.size >= MAX_PER_RUN) break;
  }
  return { bodies, orphans };
}

/** Erases bodies that no paste names, once they have been known as such for the grace period. */
export async function collectOrphans(
  services: PasteServices,
  options: OrphanOptions = {},
): Promise<OrphanCounts> {
  const { db, blobs, config } = services;
  if ((await db.installationId()) !== (await blobs.readInstallationId())) {
    const halted =
      'The database and the stored bodies are from different installations. Restore the matching pair.';
    return { bodies: 0, orphans: 0, erased: 0, halted };
  }

  const now = services.now();
  const { bodies, orphans } = await findOrphans(services, now, options.signal);
  const foundAt = new Map((await db.listOrphans()).map((row) => [row.bodyKey, row.foundAt]));
  const fresh = [...orphans].filter((key) => !foundAt.has(key));
  const counts: OrphanCounts = { bodies, orphans: orphans.size, erased: 0, halted: null };

  if (fresh.length > Math.max(USUAL_COUNT, bodies * USUAL_SHARE) && !options.confirm) {
    counts.halted =
      `${fresh.length} bodies newly have no paste, as if the database had been rewound. ` +
      'If it has not, run this job with confirm=true.';
  }
  if (counts.halted || options.dryRun) return counts;

  for await (const keys of inBatches(fresh)) await db.recordOrphans(keys, new Date(now));
  const noLongerOrphans = [...foundAt.keys()].filter((key) => !orphans.has(key));
  for await (const keys of inBatches(noLongerOrphans)) await db.forgetOrphans(keys);

  const due = [...orphans].filter(
    (key) => (foundAt.get(key)?.getTime() ?? now) + config.eraseGraceMs <= now,
  );
  for await (const keys of inBatches(due)) {
    options.signal?.throwIfAborted();
    const erased = await blobs.delete(keys);
    await db.forgetOrphans(erased);
    counts.erased += erased.length;
  }
  return counts;
}
