import type { Database } from '../db/database';
import { StartupError } from '../startup-error';

/** Holds the archive's checksum from before a restore's first write until after its last. */
export const RESTORE_MARKER = 'unfinished-restore';

export async function refuseUnfinishedRestore(db: Pick<Database, 'readMarker'>): Promise<void> {
  if ((await db.readMarker(RESTORE_MARKER)) === null) return;
  throw new StartupError(
    'A restore into this database has not finished. If it was interrupted, run `pastewell restore` again with the same archive.',
  );
}
