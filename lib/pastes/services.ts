import { LRUCache } from 'lru-cache';
import pLimit, { type LimitFunction } from 'p-limit';
import type { CallerServices } from '@/lib/callers/services';
import { batched } from '@/lib/infra/async/batcher';
import { LatestRuns } from '@/lib/infra/async/latest-runs';
import { SharedRuns } from '@/lib/infra/async/shared-runs';
import type { Connection, Paste } from '@/lib/infra/db/database';
import type { Infrastructure } from '@/lib/infra/infrastructure';
import { chunkCache } from './body/chunks';
import type { Source } from './live/follow';
import { blockSumQueries } from './queries/block-sums';
import { eraseQueries } from './queries/erasing';
import { idempotencyQueries } from './queries/idempotency';
import { orphanQueries } from './queries/orphans';
import { ownedPasteQueries } from './queries/owned';
import { type InsertOutcome, type NewPaste, rowChangeQueries } from './queries/pastes';
import { requestQueries } from './queries/requests';
import { seriesQueries } from './queries/series';
import { type Growth, type GrowthOutcome, streamQueries } from './queries/streams';
import { viewQueries } from './queries/views';
import { searchQueries } from './search/queries';
import { type SearchState, searchState } from './search/state';
import type { ViewAttempt } from './view-limit';

const MAX_PASTES_PER_COMMIT = 200;
const FILES_SUMMED_AT_ONCE = 2;
const PASTES_SEALED_AT_ONCE = 4;

export function pasteQueries(connection: Connection) {
  const { prisma, run } = connection;
  return {
    ...rowChangeQueries(prisma, run),
    ...idempotencyQueries(prisma),
    ...ownedPasteQueries(prisma),
    ...seriesQueries(prisma),
    ...viewQueries(prisma),
    ...requestQueries(prisma),
    ...streamQueries(prisma),
    ...eraseQueries(prisma, run),
    ...orphanQueries(prisma),
    ...blockSumQueries(run),
    ...searchQueries(connection),
  };
}

interface PastesState {
  /** Inserts one paste, in a commit shared with those made at the same time. */
  insert(item: NewPaste): Promise<InsertOutcome>;
  /** Records one append, likewise. */
  grow(item: Growth): Promise<GrowthOutcome>;
  /** How many this process has made. */
  made: number;
  /** By paste id: views that the database may have recorded although nobody got the text. */
  doubtfulViews: Map<string, ViewAttempt[]>;
  /** By owner: the erasing of their ended pastes. */
  makingRoom: SharedRuns<void>;
  /** By paste id: the PUT of its file. */
  staging: LatestRuns;
  /** By paste id: the completing of its upload. */
  completing: SharedRuns<Paste>;
  /** Turns at reading the whole of a file that has no saved sums. */
  summing: LimitFunction;
  /** By body key: when such a read last found no sound copy. */
  foundDamagedAt: LRUCache<string, number>;
  chunks: ReturnType<typeof chunkCache>;
  /** By paste id: what its followers read from. */
  sources: Map<string, Source>;
  /** By paste id: its sealing. */
  sealing: SharedRuns<Paste>;
  /** Turns at holding the whole of a paste to seal it. */
  sealTurns: LimitFunction;
  search: SearchState;
}

export function pastesState({
  config,
  db,
  blobs,
  stores,
}: Pick<PasteServices, 'config' | 'db' | 'blobs' | 'stores'>): PastesState {
  return {
    insert: batched(
      (batch) => db.insertPastes(batch, config.accountQuotaBytes, stores.replica !== null),
      MAX_PASTES_PER_COMMIT,
    ),
    grow: batched((batch) => db.growPastes(batch, config.accountQuotaBytes), MAX_PASTES_PER_COMMIT),
    made: 0,
    doubtfulViews: new Map(),
    makingRoom: new SharedRuns(),
    staging: new LatestRuns(),
    completing: new SharedRuns(),
    summing: pLimit(FILES_SUMMED_AT_ONCE),
    foundDamagedAt: new LRUCache({ max: 1000 }),
    chunks: chunkCache(blobs),
    sources: new Map(),
    sealing: new SharedRuns(),
    sealTurns: pLimit(PASTES_SEALED_AT_ONCE),
    search: searchState(config),
  };
}

type Stores = 'db' | 'blobs' | 'stores' | 'cache' | 'sharedCache' | 'cdn';

export type PasteServices = CallerServices &
  Pick<Infrastructure, Stores | 'log' | 'load' | 'passwords' | 'shutdown'> & {
    db: ReturnType<typeof pasteQueries>;
    pastes: PastesState;
  };
