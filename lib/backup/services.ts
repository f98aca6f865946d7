import type { AbuseServices } from '@/lib/abuse/services';
import type { Connection } from '@/lib/infra/db/database';
import { archiveQueries } from './queries/archive';
import { expiryQueries } from './queries/expiries';

export function backupQueries({ prisma }: Connection) {
  return { ...archiveQueries(prisma), ...expiryQueries(prisma) };
}

/** A restore finishes the bans in its archive. */
export type BackupServices = AbuseServices & { db: ReturnType<typeof backupQueries> };
