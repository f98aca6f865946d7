import { batched } from '@/lib/infra/async/batcher';
import type { Connection } from '@/lib/infra/db/database';
import type { Infrastructure } from '@/lib/infra/infrastructure';
import { auditQueries } from './queries/audit';
import { type Listing, listingQueries } from './queries/listings';

const MAX_SUBJECTS_PER_QUERY = 600;

export function callerQueries({ prisma, run }: Connection) {
  return { ...auditQueries(prisma), ...listingQueries(run) };
}

export function screeningState({ db, now }: Pick<CallerServices, 'db' | 'now'>): Screening {
  return {
    listingsOf: batched(async (subjects: string[]) => {
      const found = await db.findListings([...new Set(subjects)], new Date(now()));
      return subjects.map((asked) =>
        found.flatMap(([subject, kind]) => (subject === asked ? kind : [])),
      );
    }, MAX_SUBJECTS_PER_QUERY),
    scansBehind: false,
  };
}

interface Screening {
  /** The lists that a hash, an address or a user is on. Those asked about together share a query. */
  listingsOf(subject: string): Promise<Listing[]>;
  /** As of a few seconds ago. Anonymous pastes are held while it is true. */
  scansBehind: boolean;
}

export type CallerServices = Pick<Infrastructure, 'config' | 'now' | 'secret' | 'counters'> & {
  db: ReturnType<typeof callerQueries>;
  screening: Screening;
};
