// Picks the embedded or the production form of each part. A client is loaded only if it is used.
import path from 'node:path';
import type { BlobStore } from '@/lib/infra/blobs/blob-store';
import { FileStore } from '@/lib/infra/blobs/file-store';
import { Breaker } from '@/lib/infra/limits/breaker';
import { RedisCache } from '@/lib/infra/cache/redis-cache';
import type { Config } from '@/lib/infra/config/config';
import type { S3Config } from '@/lib/infra/config/stack-config';
import { lockDataDir, storedSecret } from '@/lib/infra/data-dir/data-dir';
import type { OpenDatabase } from '@/lib/infra/db/database';
import { EmbeddedDatabase } from '@/lib/infra/db/embedded/embedded-database';
import type { Logger } from '@/lib/infra/log/log';
import { pairBuckets, pairStores } from '@/lib/infra/blobs/pair-stores';
import type { Services } from '@/lib/services';
import { assembleServices } from './assemble-services';
import { createDatabase } from './database';

type Database = Services['db'];

interface Opening {
  config: Config;
  log: Logger;
  /** Makes the breaker of a dependency. */
  breakerFor(name: string): Breaker;
}

/** The embedded database's thread would keep a command from ever exiting. */
function closeAndThrow(close: () => Promise<void>) {
  return async (error: unknown): Promise<never> => {
    await close();
    throw error;
  };
}

async function openEmbedded({ dataDir }: Config, log: Logger): Promise<OpenDatabase<Database>> {
  const unlock = await lockDataDir(dataDir);
  const database = await EmbeddedDatabase.open<Database>(path.join(dataDir, 'db'), log);
  const close = () => database.close().then(unlock);
  await database.queries.releaseAllLeases().catch(closeAndThrow(close));
  return { db: database.queries, replica: null, close };
}

async function openDatabase({ config, log, breakerFor }: Opening): Promise<OpenDatabase<Database>> {
  if (!config.postgres) return openEmbedded(config, log);
  const { openPostgres } = await import('@/lib/infra/db/postgres/open-postgres');
  const { db, ...rest } = await openPostgres(createDatabase, config.postgres, log, config.readOnly);
  return { db: breakerFor('database').guard(db, Object.keys(db) as (keyof Database)[]), ...rest };
}

/** Staging is left unguarded, since a slow client makes it slow and a vanished one makes it fail. */
async function openBucket(
  { log, breakerFor }: Opening,
  name: string,
  bucket: S3Config,
): Promise<BlobStore> {
  const { S3Store } = await import('@/lib/infra/blobs/s3/s3-store');
  const methods = [
    'put',
    'get',
    'copy',
    'open',
    'delete',
    'keysStartingWith',
    'readInstallationId',
  ] as const;
  return breakerFor(name).guard<BlobStore>(new S3Store(bucket, log), [...methods]);
}

async function openBodies(opening: Opening, db: Database) {
  const { config, log } = opening;
  const replicaBlobs =
    config.s3Replica && (await openBucket(opening, 'replica bucket', config.s3Replica));
  const blobs = config.s3
    ? await openBucket(opening, 'bucket', config.s3)
    : new FileStore(path.join(config.dataDir, 'bodies'), config.minFreeDiskBytes, log);

  const paired =
    config.s3 || replicaBlobs
      ? pairBuckets(db, blobs, replicaBlobs, opening)
      : pairStores(db, blobs);
  if (!(await paired)) {
    log.error(
      'The stored bodies are not this database’s, so their links answer 404. Restore the matching database',
    );
  }
  return { blobs, replicaBlobs };
}

async function openRedis({ config, log }: Opening, db: Database, secret: string) {
  if (!config.redis) return { redis: null, sharedCache: null, sharedAdd: null };
  const [{ connectRedis }, { redisCounts }] = await Promise.all([
    import('@/lib/infra/redis/redis'),
    import('@/lib/infra/redis/redis-counts'),
  ]);
  const prefix = `pastewell:${(await db.installationId()).slice(0, 8)}`;
  const redis = connectRedis(config.redis).on('error', () => {});
  // A replica's changes arrive too late for the feed that keeps this cache right.
  const sharedCache = config.readOnly ? null : new RedisCache(redis, prefix, log);
  return { redis, sharedCache, sharedAdd: redisCounts(redis, prefix, secret) };
}

export async function openServices(config: Config, log: Logger) {
  const breakers: Breaker[] = [];
  function breakerFor(name: string): Breaker {
    const breaker = new Breaker(name, log);
    breakers.push(breaker);
    return breaker;
  }
  const opening = { config, log, breakerFor };

  const { db, replica, close } = await openDatabase(opening);
  const secret = config.authSecret ?? (await storedSecret(config.dataDir));
  const bodies = await openBodies(opening, db).catch(closeAndThrow(close));
  const { redis, ...shared } = await openRedis(opening, db, secret);

  return {
    services: assembleServices({
      config,
      now: Date.now,
      log,
      secret,
      db,
      replica,
      breakers,
      ...bodies,
      ...shared,
    }),
    async close() {
      redis?.disconnect();
      await close();
    },
  };
}
