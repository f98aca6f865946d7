import fs from 'node:fs';
import path from 'node:path';
import { startMinio } from './minio.mjs';
import { startPostgres } from './postgres.mjs';
import { startRedis } from './redis.mjs';

/** Postgres, Redis and MinIO, with their data under `folder`. */
export async function startStores(folder, postgresOptions) {
  // Postgres may run as another user, who must be able to reach its own folder.
  fs.mkdirSync(folder, { recursive: true });
  fs.chmodSync(folder, 0o711);
  const [postgres, redis, minio] = await Promise.all([
    startPostgres(path.join(folder, 'postgres'), postgresOptions),
    startRedis(path.join(folder, 'redis')),
    startMinio(path.join(folder, 'minio')),
  ]);

  return {
    postgres,
    redis,
    minio,
    /** The settings of an installation with a database and a bucket of this name. */
    install: async (name, bucketOptions) => ({
      DATABASE_URL: await postgres.createDatabase(name),
      REDIS_URL: redis.url,
      AUTH_SECRET: 'a-secret-for-servers-on-loopback-only',
      ...(await minio.createBucket(name, bucketOptions)),
    }),
    stop: () => Promise.all([postgres.stop(), redis.stop(), minio.stop()]),
  };
}
