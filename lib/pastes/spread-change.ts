// What keeps the caches in step with a row that has changed.
import type { Paste } from '@/lib/infra/db/database';
import type { PasteServices } from './services';

/** Records what a conditional update found. A sweep's claim changes a row but not its version. */
export async function noteRow(
  services: PasteServices,
  before: Paste,
  current: Paste | null,
): Promise<void> {
  const { cache, sharedCache } = services;
  if (!current || current.version <= before.version) return cache.forget(before.id);
  cache.put(current);
  await sharedCache?.announce(current);
}

/** For rows that have changed, or may have, in a way that the caller does not know. */
export async function spreadChanges(
  { db, cache, sharedCache }: PasteServices,
  ids: string[],
): Promise<void> {
  for (const id of ids) cache.forget(id);
  if (!sharedCache) return;
  // If this fails, the change feed does the same a moment later.
  const rows = await db.findPastes(ids).catch(() => []);
  await Promise.all(rows.map((row) => sharedCache.raise(row)));
}
