import { crc32 } from 'node:zlib';
import type { BlobStore } from '@/lib/infra/blobs/blob-store';
import { verified } from '@/lib/infra/byte-streams';
import type { OutboxEvent, Paste } from '@/lib/infra/db/database';
import { pairReplica } from '@/lib/infra/pair-stores';
import type { Services } from '@/lib/infra/services';

/** False when `from` has no such body. One that fails its checksum throws, and is not written. */
export async function copyBody(
  from: BlobStore,
  to: BlobStore,
  { bodyKey, bodyCrc32, uploaded }: Pick<Paste, 'bodyKey' | 'bodyCrc32' | 'uploaded'>,
): Promise<boolean> {
  if (bodyKey === null) return false;
  if (uploaded) {
    const file = await from.open(bodyKey);
    if (file)
      await to
        .stage(bodyKey, file.size, verified(file.stream, bodyCrc32))
        .finally(() => file.stream.destroy());
    return file !== null;
  }
  const bytes = await from.get(bodyKey);
  if (bytes && (crc32(bytes) | 0) !== bodyCrc32)
    throw new Error('A stored body fails its checksum.');
  if (bytes) await to.put(bodyKey, bytes);
  return bytes !== null;
}

/** A replica that was down at start-up is still unclaimed, and could not be once it held bodies. */
const claimed = new WeakSet<BlobStore>();

/** The job behind `paste.stored`. */
export async function replicate(
  { db, stores }: Services,
  { subjectId }: OutboxEvent,
): Promise<void> {
  const { home, replica } = stores;
  const wanted = async () =>
    (await db.findPastes([subjectId])).find(({ eraseClaimedAt }) => !eraseClaimedAt);
  const paste = replica && (await wanted());
  if (!replica || !paste?.bodyKey) return;
  if (!claimed.has(replica)) {
    if ((await replica.readInstallationId()) === null)
      await pairReplica(await db.installationId(), replica);
    claimed.add(replica);
  }
  const copied = await copyBody(home, replica, paste);

  // A sweep that began meanwhile may have been through the replica before the copy arrived.
  if (!(await wanted())) {
    if ((await replica.delete([paste.bodyKey])).length === 0)
      throw new Error('The copy of an erased paste is still there.');
  } else if (!copied) {
    throw new Error('The body of a live paste is missing from the store.');
  }
}
