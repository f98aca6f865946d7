import type { AccountServices } from '@/lib/accounts/services';
import { finderIn } from '@/lib/infra/cache/row-source';
import type { Connection, Paste } from '@/lib/infra/db/database';
import type { Infrastructure } from '@/lib/infra/infrastructure';
import { type Fetched, FetchTally } from './fetch-tally';
import { bannedPasteQueries } from './queries/banned-pastes';
import { moderationQueries } from './queries/moderation';
import { reportQueries } from './queries/reports';
import { sanctionQueries } from './queries/sanctions';
import { statisticsQueries } from './queries/statistics';
import { takedownQueries } from './queries/takedowns';
import type { Scanners } from './scanners';

export function abuseQueries({ prisma }: Connection) {
  return {
    ...bannedPasteQueries(prisma),
    ...moderationQueries(prisma),
    ...reportQueries(prisma),
    ...sanctionQueries(prisma),
    ...statisticsQueries(prisma),
    ...takedownQueries(prisma),
  };
}

export interface AbuseState {
  /** Null in a command that scans nothing, which is spared their thread. */
  scanners: Scanners | null;
  /** A row for a job. A cache or replica may not yet have the change that made the job's event. */
  findOnPrimary(id: string): Promise<Paste | null>;
  fetches: Record<Fetched, FetchTally>;
  /** How many of the pastes that this process has made are in the day's count. */
  createsCounted: number;
}

export function abuseState({ db }: Pick<AbuseServices, 'db'>): AbuseState {
  return {
    scanners: null,
    findOnPrimary: finderIn(db),
    fetches: { raw: new FetchTally('raw'), page: new FetchTally('page') },
    createsCounted: 0,
  };
}

export type AbuseServices = AccountServices &
  Pick<Infrastructure, 'shutdown'> & { db: ReturnType<typeof abuseQueries>; abuse: AbuseState };
