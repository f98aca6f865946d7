// The two forms of storage. Each gives an installation its settings, and a way in for seeding.
import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { buffer } from 'node:stream/consumers';
import { PutObjectCommand } from '@aws-sdk/client-s3';
import { PGlite } from '@electric-sql/pglite';
import tar from 'tar-stream';
import { query } from '../../scripts/stack/postgres.mjs';
import { startStores } from '../../scripts/stack/stores.mjs';

export function embedded(folder) {
  function putBodies(name, bodies) {
    for (const { key, body } of bodies) {
      const file = path.join(folder, name, 'bodies', key.replace(/\/(..)(..)\//, '/$1/$2-'));
      fs.mkdirSync(path.dirname(file), { recursive: true });
      fs.writeFileSync(file, body);
    }
  }

  return {
    stores: [],
    install: async () => ({}),
    /** The server must be stopped. */
    async open(name, work) {
      const database = await PGlite.create(path.join(folder, name, 'db'));
      await work({
        query: (sql, parameters) => database.query(sql, parameters),
        putBodies: (bodies) => putBodies(name, bodies),
      }).finally(() => database.close());
      execFileSync('sync');
    },
    emptySharedCache() {},
    stop() {},
  };
}

export async function stack(folder) {
  const { postgres, redis, minio, install, stop } = await startStores(path.join(folder, 'stores'));

  /** MinIO unpacks an archive that is marked like this, far faster than it takes single objects. */
  async function putBodies(Bucket, bodies) {
    const archive = tar.pack();
    for (const { key, body } of bodies) archive.entry({ name: key }, body);
    archive.finalize();
    const Metadata = { 'snowball-auto-extract': 'true' };
    await minio.s3.send(
      new PutObjectCommand({ Bucket, Key: 'seed.tar', Body: await buffer(archive), Metadata }),
    );
  }

  return {
    stores: [postgres, redis, minio],
    install,
    open: (name, work) =>
      work({
        query: (sql, parameters) => query(postgres.urlOf(name), sql, parameters),
        putBodies: (bodies) => putBodies(name, bodies),
      }),
    emptySharedCache: () => redis.command('FLUSHALL'),
    stop,
  };
}
