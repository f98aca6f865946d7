// One store's copy of one paste's body.
import { crc32 } from 'node:zlib';
import type { BlobStore } from '@/lib/infra/blobs/blob-store';
import type { Paste } from '@/lib/infra/db/database';
import { SMALL_BODY_BYTES } from './format';

export type Stored = Paste & { bodyKey: string };

export type Fault = 'missing' | 'damaged' | 'unreadable';

export interface Copy {
  fault: Fault | null;
  /** Those of a sound copy that is small. */
  bytes?: Uint8Array;
}

/** True while anyone could yet read its body, which they could after an expiry or takedown is undone. */
export function needsBody(paste: Paste): paste is Stored {
  const wantedGone = paste.endReason === 'deleted' || paste.endReason === 'burned';
  return paste.bodyKey !== null && !paste.pending && !paste.eraseClaimedAt && !wantedGone;
}

async function read(store: BlobStore, paste: Stored): Promise<Copy> {
  const isSound = (sum: number) => (sum | 0) === paste.bodyCrc32;
  if (paste.size <= SMALL_BODY_BYTES) {
    const bytes = await store.get(paste.bodyKey);
    if (!bytes) return { fault: 'missing' };
    return isSound(crc32(bytes)) ? { fault: null, bytes } : { fault: 'damaged' };
  }
  const file = await store.open(paste.bodyKey);
  if (!file) return { fault: 'missing' };
  let sum = 0;
  for await (const chunk of file.stream as AsyncIterable<Uint8Array>) sum = crc32(chunk, sum);
  return { fault: isSound(sum) ? null : 'damaged' };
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
