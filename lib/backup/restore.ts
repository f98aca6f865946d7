import { buffer } from 'node:stream/consumers';
import { finishBansSince } from '@/lib/abuse/bans';
import { RESCAN_MARKER } from '@/lib/abuse/rescan';
import { SMALL_BODY_BYTES } from '@/lib/pastes/body/copies';
import type { Arrival, Row } from './queries/archive';
import { RESTORE_MARKER } from '@/lib/infra/data-dir/unfinished-restore';
import { endingNow } from '@/lib/pastes/lifecycle';
import { forgetProgress } from '@/lib/pastes/search/progress';
import { MINUTE } from '@/lib/shared/units/duration';
import { type Contents, readArchive } from './archive-reader';
import { BODIES_AT_ONCE, refusal } from './format';
import { LAST_BACKUP_MARKER } from './last-backup';
import { mendSeries, seriesChangedSince } from './mend-series';
import type { BackupServices } from './services';

/** A change's time is taken before its commit, and by a clock that may not be the backup's. */
const MARGIN_MS = MINUTE;

const USE_EMPTY = 'Restore into a new DATA_DIR, or a new database and bucket.';

/** True when it holds part of this very archive. */
async function checkTarget(
  { db, stores: { home } }: BackupServices,
  sha256: string,
): Promise<boolean> {
  if ((await home.readInstallationId()) !== (await db.installationId())) {
    throw refusal(`The body store belongs to another installation. ${USE_EMPTY}`);
  }
  const unfinished = await db.readMarker(RESTORE_MARKER);
  if (unfinished === sha256) return true;
  if (unfinished !== null) {
    throw refusal(`The database holds an unfinished restore of another archive. ${USE_EMPTY}`);
  }
  if (await db.hasPastesOrUsers()) {
    throw refusal(`The database already has pastes or accounts. ${USE_EMPTY}`);
  }
  for await (const _body of home.list()) {
    throw refusal(`The body store is not empty. ${USE_EMPTY}`);
  }
  return false;
}

/**
 * Keeps the ids of owners whose pastes have been read and whose accounts have not. One that is left
 * at the end was deleted while the backup ran, too late for the archive's outbox to say so.
 */
function noteOwners(absent: Set<string>, table: string, rows: Row[]): void {
  for (const { id, owner_id: owner, end_reason: ended } of rows) {
    if (table === 'pastes' && typeof owner === 'string' && !ended) absent.add(owner);
    if (table === 'users') absent.delete(String(id));
  }
}

/**
 * Writes an archive that `readArchive` has already found whole, as `checked`. It erases nothing, and
 * may be run again after an interruption. Returns how many view-limited pastes it ended.
 */
export async function restore(
  services: BackupServices,
  archive: AsyncIterable<Uint8Array>,
  checked: Contents,
  { keepUnreadBurns = false } = {},
): Promise<number> {
  const { db, stores } = services;
  const resuming = await checkTarget(services, checked.sha256);
  await db.writeMarker(RESTORE_MARKER, checked.sha256);
  // One that the empty site printed would make its holder an admin of the restored one.
  await db.deleteSetupLinks();
  // The empty site's own would say that every paste has been scanned under its rules.
  await db.deleteMarker(RESCAN_MARKER);
  // A backup of the empty site holds none of what is about to arrive.
  await db.deleteMarker(LAST_BACKUP_MARKER);

  const now = services.now();
  // The jobs of what happened since then may be missing from the archive's outbox.
  const backupBegan = new Date(Date.parse(checked.manifest.startedAt) - MARGIN_MS);
  const arrival: Arrival = {
    now: new Date(now),
    burnEnding: keepUnreadBurns ? null : endingNow('burned', now),
    scanFrom: backupBegan,
  };
  let burned = 0;
  const absentOwners = new Set<string>();
  const changedSeries = new Set<string>();
  const waiting: { key: string; bytes: Uint8Array }[] = [];

  async function writeWaiting() {
    const writes = waiting.splice(0).map(({ key, bytes }) => stores.home.put(key, bytes));
    await Promise.allSettled(writes);
    await Promise.all(writes);
  }

  const written = await readArchive(archive, {
    async body(key, size, chunks) {
      // Only staging replaces what is there, which after an interruption may be torn.
      if (resuming || size > SMALL_BODY_BYTES) return stores.home.stage(key, size, chunks);
      if (waiting.push({ key, bytes: await buffer(chunks) }) >= BODIES_AT_ONCE)
        await writeWaiting();
    },
    async rows(table, rows) {
      await writeWaiting();
      noteOwners(absentOwners, table, rows);
      if (table !== 'pastes') return db.importRows(table, rows);
      for (const id of seriesChangedSince(rows, backupBegan)) changedSeries.add(id);
      burned += await db.importPastes(rows, arrival);
    },
  });
  await writeWaiting();
  if (written.sha256 !== checked.sha256) {
    throw refusal(`The archive changed while it was being restored. ${USE_EMPTY}`);
  }
  await db.insertEvents(['user.deleted'], [...absentOwners], arrival.now);
  for (const id of changedSeries) await mendSeries(services, id);
  await finishBansSince(services, backupBegan);
  // The empty site's own would say that every paste has been indexed.
  await forgetProgress(services);
  await db.deleteMarker(RESTORE_MARKER);
  return burned;
}
