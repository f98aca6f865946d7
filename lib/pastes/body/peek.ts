import zlib from 'node:zlib';
import { collected, sliced } from '@/lib/infra/async/byte-streams';
import type { PasteServices } from '../services';
import { isGzipped } from './body';
import type { Readable } from './manifest';
import { bodyStart } from './read';
import { isUnsealed } from './stream';

/**
 * Up to `limit` bytes from the start, at a cost that does not grow with the body. A checksum covers
 * far more than is read, so these bytes are unchecked, and only for a list to show.
 */
export async function peekAtBody(services: PasteServices, paste: Readable, limit: number) {
  if (isUnsealed(paste)) return bodyStart(services, paste, limit);
  const { bodyKey, part } = paste;
  const { at = 0, length = limit } = part ?? {};
  const range = { start: at, end: at + Math.min(limit, length) - 1 };
  const stored = bodyKey === null ? null : await services.blobs.open(bodyKey, range);
  if (!stored) throw new Error('The body is missing from the store.');
  const start = await collected(stored.stream);
  if (!isGzipped(paste)) return start;
  const cutShort = { finishFlush: zlib.constants.Z_SYNC_FLUSH };
  const plain = part ? zlib.createInflateRaw(cutShort) : zlib.createGunzip(cutShort);
  return collected(sliced(plain.end(start), { start: 0, end: limit - 1 }));
}
