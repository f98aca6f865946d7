import path from 'node:path';
import { LRUCache } from 'lru-cache';
import { MINUTE } from '@/lib/shared/duration';
import { batched } from './batcher';
import type { BlobStore } from './blobs/blob-store';
import { FileStore } from './blobs/file-store';
import { HotCache } from './cache/hot-cache';
import type { Config } from './config/config';
import { lockDataDir, storedSecret } from './data-dir';
import type { Database } from './db/database';
import { EmbeddedDatabase } from './db/embedded/embedded-database';
import { newToken } from './digest';
import type { Logger } from './log';
import { createMailer } from './mailer';
import { MemoryBudget } from './memory-budget';
import { createPasswords } from './passwords';
import type { Services } from './services';
import { StartupError } from './startup-error';

const MAX_PASTES_PER_COMMIT = 200;
const MAX_PAGES_IN_FLIGHT = 1000;

type Foundations = Pick<Services, 'config' | 'now' | 'log' | 'secret' | 'db' | 'blobs'>;

/** Builds the in-memory parts around the stores and the clock. */
export function assembleServices(foundations: Foundations): Services {
  const { config, db } = foundations;
  return {
    ...foundations,
    insertPaste: batched(
      (batch) => db.insertPastes(batch, config.accountQuotaBytes),
      MAX_PASTES_PER_COMMIT,
    ),
    cache: new HotCache(config.cacheMemoryBytes, (ids) => db.findPastes(ids)),
    passwords: createPasswords(),
    sendMail: config.mail && createMailer(config.mail),
    operatorToken: newToken(),
    uploadMemory: new MemoryBudget(config.uploadMemoryBytes),
    doubtfulBurns: new Map(),
    pageViews: new LRUCache({ max: MAX_PAGES_IN_FLIGHT, ttl: MINUTE }),
    shutdown: new AbortController(),
  };
}

async function isEmpty(blobs: BlobStore): Promise<boolean> {
  for await (const _body of blobs.list()) return false;
  return true;
}

/** True when the two belong together. A store with no id is claimed only if both are new. */
export async function pairStores(db: Database, blobs: BlobStore): Promise<boolean> {
  const [ours, theirs] = await Promise.all([db.installationId(), blobs.readInstallationId()]);
  if (theirs !== null) return theirs === ours;
  if ((await db.namesAnyBody()) || !(await isEmpty(blobs))) {
    throw new StartupError(
      'The body store has no installation id, as when its disk is not mounted. Mount or restore it. ' +
        `To go on with it as it is, write ${ours} to bodies/installation-id in DATA_DIR.`,
    );
  }
  await blobs.writeInstallationId(ours);
  return true;
}

export async function openServices(config: Config, log: Logger) {
  const unlock = await lockDataDir(config.dataDir);
  const secret = config.authSecret ?? (await storedSecret(config.dataDir));
  const database = await EmbeddedDatabase.open(path.join(config.dataDir, 'db'), log);
  const db = database.queries;
  const blobs = new FileStore(path.join(config.dataDir, 'bodies'), config.minFreeDiskBytes, log);

  await db.releaseAllLeases();
  if (!(await pairStores(db, blobs))) {
    log.error(
      'The stored bodies are not this database’s, so their links answer 404. Restore the matching db folder',
    );
  }

  return {
    services: assembleServices({ config, now: Date.now, log, secret, db, blobs }),
    async close() {
      await database.close();
      unlock();
    },
  };
}
