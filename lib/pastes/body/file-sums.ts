// Where a reader gets a file's sums. They are saved beside its row and are no part of it, since
// those of the largest file take 64 KiB. The hot cache keeps them as a rendition.
import { MINUTE } from '@/lib/shared/units/duration';
import type { PasteServices } from '../services';
import { damaged } from './body';
import { areSumsOf, needsSums, packSums } from './blocks';
import { checkCopy, type Stored, storesOf } from './copies';

/** So that requests for a damaged file cannot keep the server reading it. */
const RECHECK_MS = MINUTE;

/** Reads the whole file, and checks it against its row. */
async function workOutSums(services: PasteServices, paste: Stored): Promise<Uint8Array> {
  const { summing, foundDamagedAt } = services.pastes;
  if (services.now() < (foundDamagedAt.get(paste.bodyKey) ?? 0) + RECHECK_MS) throw damaged();
  let isDamaged = false;
  for (const store of storesOf(services)) {
    const copy = await summing(() => checkCopy(store, paste)).catch(() => null);
    if (copy?.sums) return copy.sums;
    isDamaged ||= copy?.fault === 'damaged';
  }
  if (!isDamaged) throw new Error('The body of an active paste is missing, or cannot be read.');
  foundDamagedAt.set(paste.bodyKey, services.now());
  throw damaged();
}

/** A file from an earlier release has none saved. While the database is down, none can be found. */
async function loadSums(services: PasteServices, paste: Stored): Promise<Uint8Array> {
  const { db, config } = services;
  const saved = await db.findBlockSums(paste.id).catch(() => undefined);
  if (saved && areSumsOf(saved, paste)) return saved;
  const sums = await workOutSums(services, paste);
  if (saved !== undefined && !config.readOnly)
    await db.saveBlockSums(paste.id, paste.bodyKey, sums).catch(() => {});
  return sums;
}

export async function sumsOf(services: PasteServices, paste: Stored): Promise<Uint8Array> {
  if (!needsSums(paste)) return packSums([paste.bodyCrc32]);
  const load = async () => ({ bytes: await loadSums(services, paste) });
  return (await services.cache.rendition(paste, 'sums', load)).bytes;
}

/** For the sums of a copy that was found sound. True if the file lacked them, or had others. */
export async function keepSums(
  { db, cache }: PasteServices,
  paste: Stored,
  sums: Uint8Array,
): Promise<boolean> {
  const isNew = needsSums(paste) && (await db.saveBlockSums(paste.id, paste.bodyKey, sums));
  if (isNew) cache.forget(paste.id);
  return isNew;
}
