import { LAST_BACKUP_MARKER } from '@/lib/backup/last-backup';
import type { Backlog } from '@/lib/infra/db/queries/backlog';
import type { Infrastructure } from '@/lib/infra/infrastructure';
import { type Family, gauge } from '@/lib/infra/metrics/family';
import { OVERDUE_MARKER } from '@/lib/jobs/queue-watch';
import { MINUTE } from '@/lib/shared/units/duration';

/** While Inngest runs nothing, a worker takes over some job more often than this. */
const QUEUE_OVERDUE_FOR_MS = 15 * MINUTE;

/** What the database says of the whole installation. */
export interface Records {
  /** Null with `READ_ONLY`: a stalled standby would show a backlog that the primary has cleared. */
  backlog: Backlog | null;
  lastBackupAt: number | null;
  /** None was recorded within `BACKUP_MAX_AGE`. */
  isBackupOverdue: boolean;
  /** A worker has lately run jobs that Inngest should have run. */
  isQueueOverdue: boolean;
}

async function readMarkers({ config, db, now }: Infrastructure) {
  const timeOf = async (marker: string) => Date.parse((await db.readMarker(marker)) ?? '') || null;
  const [lastBackupAt, stoodInAt] = [
    await timeOf(LAST_BACKUP_MARKER),
    await timeOf(OVERDUE_MARKER),
  ];
  return {
    lastBackupAt,
    isBackupOverdue: now() - (lastBackupAt ?? 0) > config.backupMaxAgeMs,
    isQueueOverdue: Math.abs(now() - (stoodInAt ?? 0)) <= QUEUE_OVERDUE_FOR_MS,
  };
}

export async function readRecords(services: Infrastructure): Promise<Records> {
  const { config, db, now } = services;
  return {
    backlog: config.readOnly ? null : await db.readBacklog(new Date(now())),
    ...(await readMarkers(services)),
  };
}

/** What the backlog's own metrics do not tell Prometheus. */
export async function recordMetrics(services: Infrastructure): Promise<Family[]> {
  const { isBackupOverdue, isQueueOverdue } = await readMarkers(services);
  return [
    gauge('backup_overdue', '1 if no backup was recorded within BACKUP_MAX_AGE.', isBackupOverdue),
    gauge(
      'inngest_overdue',
      '1 if workers ran jobs that Inngest did not start, in the last 15 minutes.',
      isQueueOverdue,
    ),
  ];
}
