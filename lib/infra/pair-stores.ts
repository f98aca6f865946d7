import type { BlobStore } from './blobs/blob-store';
import type { Database } from './db/database';
import { StartupError } from './startup-error';

async function isEmpty(blobs: BlobStore): Promise<boolean> {
  for await (const _body of blobs.list()) return false;
  return true;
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
    'The body store has no installation id, as when its disk is not mounted or S3_BUCKET is wrong. ' +
      `To go on with it as it is, write ${ours} to installation-id in the bucket, or in bodies/ in DATA_DIR.`,
  );
}
