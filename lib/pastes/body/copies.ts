// One store's copy of one paste's body.
import type { BlobStore } from '@/lib/infra/blobs/blob-store';
import type { Paste } from '@/lib/infra/db/database';
import type { Infrastructure } from '@/lib/infra/infrastructure';
import { MIB } from '@/lib/shared/units/size';
import { isErased } from '../state';
import { sumBlocks, wholeSum } from './blocks';
import { type Body, checked, checkedStream, isGzipped } from './body';
import { isUnsealed } from './stream';

/** Up to this size a body is read whole, and above it as a stream. */
export const SMALL_BODY_BYTES = MIB;

export type Stored = Paste & Body;
export type Fault = 'missing' | 'damaged' | 'unreadable';

export interface Copy {
  fault: Fault | null;
  /** Those of a sound copy that is small. */
  bytes?: Uint8Array;
  /** Those of a sound copy's blocks. */
  sums?: Uint8Array;
}

/** In the order in which a reader tries them. */
export function storesOf({ stores }: Pick<Infrastructure, 'stores'>): BlobStore[] {
  return stores.replica ? [stores.home, stores.replica] : [stores.home];
}

/** True while anyone could yet read its body, which they could after an expiry or takedown is undone. */
export function isWanted(paste: Paste): boolean {
  return !isErased(paste) && paste.endReason !== 'deleted' && paste.endReason !== 'burned';
}

/** There must be a whole body under its key. */
export function needsBody(paste: Paste): paste is Stored {
  return paste.bodyKey !== null && !paste.pending && !isUnsealed(paste) && isWanted(paste);
}

async function read(store: BlobStore, { size, bodyKey, bodyCrc32 }: Stored): Promise<Copy> {
  const bytes = size <= SMALL_BODY_BYTES ? await store.get(bodyKey) : undefined;
  if (bytes === null) return { fault: 'missing' };
  const chunks = bytes ? [bytes] : (await store.open(bodyKey))?.stream;
  if (!chunks) return { fault: 'missing' };
  const sums = await sumBlocks(chunks);
  return wholeSum(sums) === bodyCrc32 ? { fault: null, bytes, sums } : { fault: 'damaged' };
}

/** Throws when the store as a whole is down, which says nothing about this body. */
export async function checkCopy(store: BlobStore, paste: Stored): Promise<Copy> {
  try {
    return await read(store, paste);
  } catch {
    await store.readInstallationId();
    return read(store, paste).catch(() => ({ fault: 'unreadable' }));
  }
}

/**
 * False when `from` has no such body. One that fails its checksum throws, and is not written. With
 * `replace`, it takes the place of a damaged copy.
 */
export async function copyBody(
  from: BlobStore,
  to: BlobStore,
  body: Body,
  { replace = false } = {},
) {
  const { bodyKey } = body;
  if (isGzipped(body) && !replace) {
    const bytes = await from.get(bodyKey);
    if (bytes) await to.put(bodyKey, checked(bytes, body));
    return bytes !== null;
  }
  const file = await from.open(bodyKey);
  if (!file) return false;
  await to
    .stage(bodyKey, file.size, checkedStream(file.stream, body))
    .finally(() => file.stream.destroy());
  return true;
}
