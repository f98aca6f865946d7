import { setMaxListeners } from 'node:events';
import { LRUCache } from 'lru-cache';
import { MINUTE } from '@/lib/shared/duration';
import { batched } from './batcher';
import type { BlobStore } from './blobs/blob-store';
import { MirroredStore } from './blobs/mirrored-store';
import { HotCache } from './cache/hot-cache';
import { rowSource } from './cache/row-source';
import { createCdn } from './cdn/cdn';
import { Counters, type SharedAdd } from './counters';
import { newToken } from './digest';
import { FetchTally } from './fetch-tally';
import { LoadGauge } from './load';
import { createMailer } from './mailer';
import { MemoryBudget } from './memory-budget';
import { createPasswords } from './passwords';
import type { Services } from './services';

const MAX_PASTES_PER_COMMIT = 200;
const MAX_PAGES_IN_FLIGHT = 1000;
/** An ending on one instance holds on every other within a second, a replica's lag included. */
const SHARED_TRUST_MS = 900;

type Foundations = Pick<Services, 'config' | 'now' | 'log' | 'secret' | 'db' | 'blobs'> &
  Partial<Pick<Services, 'replica' | 'sharedCache' | 'breakers'>> & {
    sharedAdd?: SharedAdd | null;
    replicaBlobs?: BlobStore | null;
  };

/** Builds the in-memory parts around the stores and the clock. */
export function assembleServices({
  sharedAdd = null,
  replicaBlobs = null,
  ...foundations
}: Foundations): Services {
  const { config, db, now, replica = null, sharedCache = null } = foundations;
  const shutdown = new AbortController();
  // Every loop and running job listens, and past ten Node would log that as a leak.
  setMaxListeners(0, shutdown.signal);
  return {
    breakers: [],
    ...foundations,
    blobs: replicaBlobs ? new MirroredStore(foundations.blobs, replicaBlobs) : foundations.blobs,
    stores: { home: foundations.blobs, replica: replicaBlobs },
    load: new LoadGauge(config.overloadLagMs),
    replica,
    sharedCache,
    insertPaste: batched(
      (batch) => db.insertPastes(batch, config.accountQuotaBytes, replicaBlobs !== null),
      MAX_PASTES_PER_COMMIT,
    ),
    cache: new HotCache(
      config.cacheMemoryBytes,
      rowSource({ db, replica, shared: sharedCache }),
      config.postgres ? SHARED_TRUST_MS - (replica?.maxLagMs ?? 0) : Infinity,
    ),
    cdn: config.cdn && createCdn(config.cdn, { db, now, signal: shutdown.signal }),
    queue: null,
    counters: new Counters(now, sharedAdd),
    listingsOf: batched(async (subjects: string[]) => {
      const found = await db.findListings([...new Set(subjects)], new Date(now()));
      return subjects.map((asked) =>
        found.flatMap(([subject, kind]) => (subject === asked ? kind : [])),
      );
    }, 3 * MAX_PASTES_PER_COMMIT),
    fetches: new FetchTally(),
    uncountedCreates: 0,
    scansBehind: false,
    passwords: createPasswords(),
    sendMail: config.mail && createMailer(config.mail),
    scrapeMetrics: null,
    operatorToken: newToken(),
    uploadMemory: new MemoryBudget(config.uploadMemoryBytes),
    downloadMemory: new MemoryBudget(config.downloadMemoryBytes),
    doubtfulBurns: new Map(),
    pageViews: new LRUCache({ max: MAX_PAGES_IN_FLIGHT, ttl: MINUTE }),
    shutdown,
  };
}
