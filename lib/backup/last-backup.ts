// No archive holds this marker: a restored site has no backups until someone sets them up there.
import type { Infrastructure } from '@/lib/infra/infrastructure';

export const LAST_BACKUP_MARKER = 'last backup';

/** Only the command knows that an archive was whole and reached its file, so it says when. */
export function recordBackup({ db, now }: Pick<Infrastructure, 'db' | 'now'>): Promise<void> {
  return db.writeMarker(LAST_BACKUP_MARKER, new Date(now()).toISOString());
}
