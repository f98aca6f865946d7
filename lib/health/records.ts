import { LAST_BACKUP_MARKER } from '@/lib/backup/last-backup';
import type { Backlog } from '@/lib/infra/db/queries/backlog';
import { OVERDUE_MARKER } from '@/lib/jobs/queue-watch';
import type { HealthServices } from './services';

/** What the database says of the whole installation. */
export interface Records {
  /** Null with `READ_ONLY`: a stalled standby would show a backlog that the primary has cleared. */
  backlog: Backlog | null;
  lastBackupAt: number | null;
  /** When a worker last ran jobs that Inngest should have run. */
  queueOverdueAt: number | null;
}

export async function readRecords({ config, db, now }: HealthServices): Promise<Records> {
  const timeOf = async (marker: string) => Date.parse((await db.readMarker(marker)) ?? '') || null;
  return {
    backlog: config.readOnly ? null : await db.readBacklog(new Date(now())),
    lastBackupAt: await timeOf(LAST_BACKUP_MARKER),
    queueOverdueAt: await timeOf(OVERDUE_MARKER),
  };
}
