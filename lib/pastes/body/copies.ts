// One store's copy of one paste's body.
import type { BlobStore } from '@/lib/infra/blobs/blob-store';
import type { Paste } from '@/lib/infra/db/database';
import { MIB } from '@/lib/shared/units/size';
import { isErased } from '../state';
import { type Body, checked, checkedStream, checksumOf, isGzipped } from './body';

/** Up to this size a body is read whole, and above it as a stream. */
export const SMALL_BODY_BYTES = MIB;

export type Stored = Paste & Body;
export type Fault = 'missing' | 'damaged' | 'unreadable';

export interface Copy {
  fault: Fault | null;
  /** Those of a sound copy that is small. */
  bytes?: Uint8Array;
}

/** True while anyone could yet read its body, which they could after an expiry or takedown is undone. */
export function needsBody(paste: Paste): paste is Stored {
  const wantedGone = paste.endReason === 'deleted' || paste.endReason === 'burned';
  return paste.bodyKey !== null && !paste.pending && !isErased(paste) && !wantedGone;
}

async function read(store: BlobStore, paste: Stored): Promise<Copy> {
  if (paste.size <= SMALL_BODY_BYTES) {
    const bytes = await store.get(paste.bodyKey);
    if (!bytes) return { fault: 'missing' };
    return checksumOf(bytes) === paste.bodyCrc32 ? { fault: null, bytes } : { fault: 'damaged' };
  }
  const file = await store.open(paste.bodyKey);
  if (!file) return { fault: 'missing' };
  let sum = 0;
  for await (const chunk of file.stream as AsyncIterable<Uint8Array>) sum = checksumOf(chunk, sum);
  return { fault: sum === paste.bodyCrc32 ? null : 'damaged' };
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
