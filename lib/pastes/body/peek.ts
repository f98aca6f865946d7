import zlib from 'node:zlib';
import { collected, sliced } from '@/lib/infra/async/byte-streams';
import type { Paste } from '@/lib/infra/db/database';
import type { PasteServices } from '../services';
import { isGzipped } from './body';

/**
 * Up to `limit` bytes from the start, at a cost that does not grow with the body. A checksum covers
 * far more than is read, so these bytes are unchecked, and only for a list to show.
 */
export async function peekAtBody({ blobs }: PasteServices, paste: Paste, limit: number) {
  const range = { start: 0, end: limit - 1 };
  const stored = paste.bodyKey === null ? null : await blobs.open(paste.bodyKey, range);
  if (!stored) throw new Error('The body is missing from the store.');
  const start = await collected(stored.stream);
  if (!isGzipped(paste)) return start;
  const plain = zlib.createGunzip({ finishFlush: zlib.constants.Z_SYNC_FLUSH }).end(start);
  return collected(sliced(plain, range));
}
