import { randomUUID } from 'node:crypto';
import { sha256Hex } from '@/lib/infra/crypto/digest';
import { DAY, YEAR } from '@/lib/shared/units/duration';

/** The longest life in each class, by which a bucket's lifecycle rules can back up the sweeper. */
const EXPIRY_CLASSES: [string, number][] = [
  ['day', DAY],
  ['week', 7 * DAY],
  ['month', 31 * DAY],
  ['year', YEAR],
];

/** The hash spreads load. The nonce keeps an attempt with a colliding id off an active body. */
function keyIn(keyClass: string, id: string): string {
  return `${keyClass}/${sha256Hex(id).slice(0, 4)}/${id}.${randomUUID().slice(-12)}`;
}

export function newBodyKey(id: string, lifeMs: number): string {
  return keyIn(EXPIRY_CLASSES.find(([, longest]) => lifeMs <= longest)?.[0] ?? 'never', id);
}

/** Where an upload is put. Its address can be used again, so readers are never served from it. */
export function newStagingKey(id: string): string {
  return keyIn('staging', id);
}

export function pasteIdOfBodyKey(key: string): string {
  return key.slice(key.lastIndexOf('/') + 1, key.lastIndexOf('.'));
}
