// Picks the embedded or the production form of each part. A client is loaded only if it is used.
import path from 'node:path';
import { assembleServices } from './assemble-services';
import type { BlobStore } from './blobs/blob-store';
import { FileStore } from './blobs/file-store';
import { RedisCache } from './cache/redis-cache';
import type { Config } from './config/config';
import { lockDataDir, storedSecret } from './data-dir';
import type { OpenDatabase } from './db/database';
import { EmbeddedDatabase } from './db/embedded/embedded-database';
import type { Logger } from './log';
import { pairStores } from './pair-stores';
import { StartupError } from './startup-error';
import { reasonOf } from './system-error';

async function openEmbedded({ dataDir }: Config, log: Logger): Promise<OpenDatabase> {
  const unlock = await lockDataDir(dataDir);
  const database = await EmbeddedDatabase.open(path.join(dataDir, 'db'), log);
  await database.queries.releaseAllLeases();
  return { db: database.queries, replica: null, close: () => database.close().then(unlock) };
}

async function openDatabase(config: Config, log: Logger): Promise<OpenDatabase> {
  if (!config.postgres) return openEmbedded(config, log);
  const { openPostgres } = await import('./db/postgres/open-postgres');
  return openPostgres(config.postgres, log);
}

async function openBlobs(config: Config, log: Logger): Promise<BlobStore> {
  if (!config.s3)
    return new FileStore(path.join(config.dataDir, 'bodies'), config.minFreeDiskBytes, log);
  const { S3Store } = await import('./blobs/s3/s3-store');
  const store = new S3Store(config.s3, log);
  await store.readInstallationId().catch((error: unknown) => {
    throw new StartupError(
      `S3_BUCKET cannot be read (${reasonOf(error)}). Check its name, S3_ENDPOINT, S3_REGION and the credentials.`,
    );
  });
  return store;
}

async function openRedis({ redis }: Config) {
  return redis && (await import('./redis')).connectRedis(redis);
}

export async function openServices(config: Config, log: Logger) {
  const { db, replica, close } = await openDatabase(config, log);
  const secret = config.authSecret ?? (await storedSecret(config.dataDir));
  const blobs = await openBlobs(config, log);
  if (!(await pairStores(db, blobs))) {
    log.error(
      'The stored bodies are not this database’s, so their links answer 404. Restore the matching database',
    );
  }

  const keyPrefix = `pastewell:${(await db.installationId()).slice(0, 8)}`;
  const redis = await openRedis(config);
  const sharedCache = redis && new RedisCache(redis, keyPrefix, log);
  const sharedAdd = redis && (await import('./redis-counts')).redisCounts(redis, keyPrefix, secret);

  return {
    services: assembleServices({
      config,
      now: Date.now,
      log,
      secret,
      db,
      replica,
      blobs,
      sharedCache,
      sharedAdd,
    }),
    async close() {
      redis?.disconnect();
      await close();
    },
  };
}
