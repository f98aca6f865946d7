import { inPacedSteps } from '@/lib/infra/async/repeat';
import { HOUR } from '@/lib/shared/units/duration';
import { ADDRESS_LIFE_MS } from './rulings';
import type { AbuseServices } from './services';
import { noteBacklog } from './statistics';

const BATCH = 1000;
const MAX_BATCHES = 2000;

/** The hourly job that forgets addresses, and drops records that have had their time. */
export async function applyRetention(
  services: AbuseServices,
  { dryRun, signal }: { dryRun?: boolean; signal?: AbortSignal } = {},
) {
  const { config, db } = services;
  const counts = { addressesForgotten: 0, recordsRemoved: 0 };
  if (dryRun) return counts;
  const now = services.now();
  const addressesBefore = new Date(now - ADDRESS_LIFE_MS);

  async function forgetCreators(): Promise<boolean> {
    const ids = (await db.recentPastes(undefined, addressesBefore, BATCH)).map(({ id }) => id);
    await db.forgetCreators(ids);
    counts.addressesForgotten += ids.length;
    return ids.length === BATCH;
  }
  await inPacedSteps(forgetCreators, MAX_BATCHES, { signal });
  counts.recordsRemoved += await db.deleteReportsOfErased(addressesBefore);
  counts.addressesForgotten += await db.forgetReporters(addressesBefore);
  counts.recordsRemoved += await db.deleteExpiredSanctions(new Date(now));
  await db.deleteFetchCounts(new Date(now - 2 * HOUR));
  await noteBacklog(services);
  if (config.auditRetentionMs === Infinity) return counts;

  const recordsBefore = new Date(now - config.auditRetentionMs);
  async function dropAudit(): Promise<boolean> {
    const removed = await db.deleteOldAudit(recordsBefore, BATCH);
    counts.recordsRemoved += removed;
    return removed >= BATCH;
  }
  await inPacedSteps(dropAudit, MAX_BATCHES, { signal });
  counts.recordsRemoved += await db.deleteOldReports(recordsBefore);
  return counts;
}
