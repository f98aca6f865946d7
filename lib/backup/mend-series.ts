// A backup is no snapshot, so it can have one half of an edit, or of the deletion of a series.
import { deleteSeries, newestCurrent, settleSeries } from '@/lib/pastes/versions/series';
import type { Row } from './queries/archive';
import type { BackupServices } from './services';

/** The series of those archived rows that were made or changed since then. */
export function seriesChangedSince(rows: Row[], since: Date): string[] {
  const isLate = (time: unknown) => typeof time === 'string' && new Date(time) >= since;
  return rows.flatMap(({ series_id: seriesId, created_at: made, changed_at: changed }) =>
    typeof seriesId === 'string' && (isLate(made) || isLate(changed)) ? seriesId : [],
  );
}

export async function mendSeries(services: BackupServices, seriesId: string): Promise<void> {
  const { db } = services;
  const now = new Date(services.now());
  await db.joinFirstVersion(seriesId, now);
  const versions = await db.findVersions([seriesId]);
  // A version that was deleted alone leads to another.
  if (versions.some(({ endReason, nextId }) => endReason === 'deleted' && nextId === null))
    return deleteSeries(services, [seriesId]);

  const newest = newestCurrent(services, versions);
  if (!newest) return;
  if (newest.nextId !== null) await db.setNext(newest, null, now);
  await settleSeries(services, newest);
}
