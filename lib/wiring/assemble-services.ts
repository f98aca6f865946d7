import { setMaxListeners } from 'node:events';
import { abuseState } from '@/lib/abuse/services';
import { screeningState } from '@/lib/callers/services';
import { healthState } from '@/lib/health/services';
import type { BlobStore } from '@/lib/infra/blobs/blob-store';
import { MirroredStore } from '@/lib/infra/blobs/mirrored-store';
import { HotCache } from '@/lib/infra/cache/hot-cache';
import { rowSource } from '@/lib/infra/cache/row-source';
import { createCdn } from '@/lib/infra/cdn/cdn';
import { Counters, type SharedAdd } from '@/lib/infra/limits/counters';
import { newToken } from '@/lib/infra/crypto/digest';
import { LoadGauge } from '@/lib/infra/limits/load';
import { createMailer } from '@/lib/infra/mailer';
import { createBudgets } from '@/lib/infra/limits/budgets';
import { createPasswords } from '@/lib/infra/crypto/passwords';
import { pastesState } from '@/lib/pastes/services';
import type { Services } from '@/lib/services';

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
  const { config, db, now, blobs, replica = null, sharedCache = null } = foundations;
  const stores = { home: blobs, replica: replicaBlobs };
  const mirrored = replicaBlobs ? new MirroredStore(blobs, replicaBlobs) : blobs;
  const budgets = createBudgets(config);
  const shutdown = new AbortController();
  // Every loop and running job listens, and past ten Node would log that as a leak.
  setMaxListeners(0, shutdown.signal);
  return {
    breakers: [],
    ...foundations,
    blobs: mirrored,
    stores,
    load: new LoadGauge(config.overloadLagMs),
    replica,
    sharedCache,
    cache: new HotCache(
      config.cacheMemoryBytes,
      rowSource({ db, replica, shared: sharedCache }),
      config.postgres ? SHARED_TRUST_MS - (replica?.maxLagMs ?? 0) : Infinity,
    ),
    cdn: config.cdn && createCdn(config.cdn, { db, now, signal: shutdown.signal }),
    counters: new Counters(now, sharedAdd),
    budgets,
    passwords: createPasswords(budgets.passwords),
    sendMail: config.mail && createMailer(config.mail),
    operatorToken: newToken(),
    shutdown,

    screening: screeningState({ db, now }),
    pastes: pastesState({ config, db, blobs: mirrored, stores }),
    abuse: abuseState({ db }),
    queue: null,
    health: healthState(foundations),

    scrapeMetrics: null,
    hasNextGate: false,
  };
}
