import { type BlobStore, CHECK_KEYS } from './blob-store';
import type { Config } from '../config/config';
import type { S3Config } from '../config/stack-config';
import type { Database } from '../db/database';
import type { Logger } from '../log/log';
import { isStartupError, StartupError } from '../startup-error';
import { failureOf } from './s3/failure';
import { remedyFor, settingOf } from './s3/remedy';

/** `pastewell check` may be run before the first start, and may be unable to remove what it wrote. */
export async function isEmpty(blobs: BlobStore): Promise<boolean> {
  for await (const { key } of blobs.list()) if (!key.startsWith(CHECK_KEYS)) return false;
  return true;
}

/** The database is asked too while a store is paired, and its faults are not the bucket's. */
function unusable(error: unknown, bucket: S3Config | null): StartupError | null {
  const { operation, name } = failureOf(error);
  if (!bucket || (!operation && name !== 'CredentialsProviderError')) return null;
  const done = operation === 'PutObject' ? 'written to' : 'read';
  return new StartupError(
    `${settingOf(bucket, 'BUCKET')} cannot be ${done}. ${remedyFor(error, bucket)}`,
  );
}

/** True when the two belong together. A store with no id is claimed only if both are new. */
export async function pairStores(db: Database, blobs: BlobStore): Promise<boolean> {
  const ours = await db.installationId();
  if (
    (await blobs.readInstallationId()) === null &&
    !(await db.namesAnyBody()) &&
    (await isEmpty(blobs))
  ) {
    await blobs.writeInstallationId(ours);
  }
  // Read again, since another instance may have been starting too.
  const theirs = await blobs.readInstallationId();
  if (theirs !== null) return theirs === ours;
  throw new StartupError(
    'The body store has no installation id. Check that its disk is mounted, or that S3_BUCKET is right. ' +
      `To use this store anyway, write ${ours} to a file named installation-id in the bucket, or in DATA_DIR/bodies.`,
  );
}

/** A replica is claimed whenever it is empty, since it may be added to a site that has pastes. */
export async function pairReplica(ours: string, replica: BlobStore): Promise<void> {
  if ((await replica.readInstallationId()) === null && (await isEmpty(replica)))
    await replica.writeInstallationId(ours);
  if ((await replica.readInstallationId()) === ours) return;
  throw new StartupError(
    "S3_REPLICA_BUCKET holds another installation's pastes. Set it to an empty bucket.",
  );
}

/** As `pairStores`. Either of two stores is enough to start on, so that one region's outage stops nothing. */
export async function pairBuckets(
  db: Database,
  home: BlobStore,
  replica: BlobStore | null,
  { config, log }: { config: Config; log: Logger },
): Promise<boolean> {
  const ours = await db.installationId();
  const [atHome, abroad] = await Promise.allSettled([
    config.readOnly ? home.readInstallationId().then((id) => id === ours) : pairStores(db, home),
    replica && pairReplica(ours, replica),
  ]);
  for (const [result, bucket] of [
    [atHome, config.s3],
    [abroad, config.s3Replica],
  ] as const) {
    if (result.status === 'fulfilled') continue;
    const error: unknown = result.reason;
    if (isStartupError(error)) throw error;
    if (replica)
      log.error({ error, remedy: unusable(error, bucket)?.message }, 'A bucket cannot be read');
  }
  if (atHome.status === 'fulfilled') return atHome.value;
  if (replica && abroad.status === 'fulfilled') return true;
  throw unusable(atHome.reason, config.s3) ?? atHome.reason;
}
