// The key itself is never stored. It keys the HMACs below, so a copy of the database yields no
// delete token, and a replay does not depend on AUTH_SECRET.
import { randomUUID } from 'node:crypto';
import { type Caller, ownerIdOf } from '@/lib/callers/caller';
import { hmac } from '@/lib/infra/crypto/digest';
import { DAY, SECOND } from '@/lib/shared/units/duration';
import { PastewellError } from '@/lib/shared/errors';
import type { PasteOptions } from '@/lib/shared/paste/paste-options';
import type { PasteServices } from './services';

const KEY_LIFE_MS = DAY;
/** A holder that outlives this can lose the key, and then cannot commit its paste. */
const LEASE_MS = 30 * SECOND;

export interface KeyedRequest {
  key: string;
  caller: Caller;
  options: PasteOptions;
  sha256: string | null;
  password: string | null;
  requestId?: string;
}

export type KeyState =
  | { state: 'reserved'; keyHash: string; holder: string; deleteToken: string }
  | { state: 'done'; id: string; expiresAt: Date | null; deleteToken: string };

export function keyInFlight(): PastewellError {
  return new PastewellError(
    'pending',
    'A request with this Idempotency-Key is still being handled. Send it again shortly.',
  );
}

function mismatch(): PastewellError {
  return new PastewellError(
    'idempotency_mismatch',
    'This Idempotency-Key was used for a different request. Use a new key for a new paste.',
  );
}

/** A fast hash of the password would undo argon2, so only its presence goes in. */
function fingerprintOf({ key, options, sha256, password, requestId }: KeyedRequest): string {
  const chosen = Object.entries({ ...options, requestId })
    .filter(([, value]) => value !== undefined && value !== false)
    .map(([name, value]) => `${name}=${value}`);
  return hmac(key, 'fingerprint', sha256, password !== null, chosen.sort());
}

async function hasSamePassword(services: PasteServices, id: string, password: string | null) {
  const passwordHash = password !== null && (await services.cache.find(id))?.passwordHash;
  return !passwordHash || services.passwords.verify(passwordHash, password);
}

/** A replay gives the delete token, which a create-only token may have only for what it made. */
function scopeOf(caller: Caller): string {
  if (caller.kind === 'user' && caller.token?.createOnly) return caller.token.id;
  return ownerIdOf(caller) ?? caller.kind;
}

export async function claimKey(services: PasteServices, request: KeyedRequest): Promise<KeyState> {
  const now = services.now();
  const mine = {
    keyHash: hmac(request.key, 'idempotency key', scopeOf(request.caller)),
    fingerprint: fingerprintOf(request),
    holder: randomUUID(),
    leaseUntil: new Date(now + LEASE_MS),
    expiresAt: new Date(now + KEY_LIFE_MS),
  };
  const row = await services.db.reserveKey(mine, new Date(now));
  if (!row) throw keyInFlight();
  const deleteToken = hmac(request.key, 'delete token', row.holder);

  if (row.holder === mine.holder) {
    return { state: 'reserved', keyHash: row.keyHash, holder: row.holder, deleteToken };
  }
  if (row.fingerprint !== mine.fingerprint) throw mismatch();
  if (row.pasteId === null) throw keyInFlight();
  if (!(await hasSamePassword(services, row.pasteId, request.password))) throw mismatch();
  return { state: 'done', id: row.pasteId, expiresAt: row.pasteExpiresAt, deleteToken };
}
