import type { BlobStore } from '@/lib/infra/blobs/blob-store';
import type { OutboxEvent } from '@/lib/infra/db/database';
import { pairReplica } from '@/lib/infra/blobs/pair-stores';
import { copyBody } from './body/copies';
import type { PasteServices } from './services';
import { isErased } from './state';

/** A replica that was down at start-up is still unclaimed, and could not be once it held bodies. */
const claimed = new WeakSet<BlobStore>();

/** The replica, if there is one, ready to be written to. */
export async function claimedReplica({ db, stores: { replica } }: PasteServices) {
  if (replica && !claimed.has(replica)) {
    if ((await replica.readInstallationId()) === null)
      await pairReplica(await db.installationId(), replica);
    claimed.add(replica);
  }
  return replica;
}

/** The job behind `paste.stored`. */
export async function replicate(
  services: PasteServices,
  { subjectId }: OutboxEvent,
): Promise<void> {
  const { db, stores } = services;
  const { home, replica } = stores;
  const wanted = async () => (await db.findPastes([subjectId])).find((paste) => !isErased(paste));
  const paste = replica && (await wanted());
  if (!replica || !paste?.bodyKey) return;
  await claimedReplica(services);
  const copied = await copyBody(home, replica, { ...paste, bodyKey: paste.bodyKey });

  // A sweep that began meanwhile may have been through the replica before the copy arrived.
  if (!(await wanted())) {
    if ((await replica.delete([paste.bodyKey])).length === 0)
      throw new Error('The copy of an erased paste is still there.');
  } else if (!copied) {
    throw new Error('The body of an active paste is missing from the store.');
  }
}
