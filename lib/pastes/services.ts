import type { CallerServices } from '@/lib/callers/services';
import { batched } from '@/lib/infra/async/batcher';
import type { Connection } from '@/lib/infra/db/database';
import type { Infrastructure } from '@/lib/infra/infrastructure';
import { eraseQueries } from './queries/erasing';
import { idempotencyQueries } from './queries/idempotency';
import { orphanQueries } from './queries/orphans';
import { ownedPasteQueries } from './queries/owned';
import { type Ending, type InsertOutcome, type NewPaste, rowChangeQueries } from './queries/pastes';

const MAX_PASTES_PER_COMMIT = 200;

export function pasteQueries({ prisma, run }: Connection) {
  return {
    ...rowChangeQueries(prisma, run),
    ...idempotencyQueries(prisma),
    ...ownedPasteQueries(prisma),
    ...eraseQueries(prisma, run),
    ...orphanQueries(prisma),
  };
}

interface PastesState {
  /** Inserts one paste, in a commit shared with those made at the same time. */
  insert(item: NewPaste): Promise<InsertOutcome>;
  /** How many this process has made. */
  made: number;
  /** By paste id: burns that the database may have recorded although nobody got the text. */
  doubtfulBurns: Map<string, { attempt: string; before: Ending }[]>;
}

export function pastesState({
  config,
  db,
  stores,
}: Pick<PasteServices, 'config' | 'db' | 'stores'>): PastesState {
  return {
    insert: batched(
      (batch) => db.insertPastes(batch, config.accountQuotaBytes, stores.replica !== null),
      MAX_PASTES_PER_COMMIT,
    ),
    made: 0,
    doubtfulBurns: new Map(),
  };
}

type Stores = 'db' | 'blobs' | 'stores' | 'cache' | 'sharedCache' | 'cdn';

export type PasteServices = CallerServices &
  Pick<Infrastructure, Stores | 'log' | 'load' | 'passwords'> & {
    db: ReturnType<typeof pasteQueries>;
    pastes: PastesState;
  };
