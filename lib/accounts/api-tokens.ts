import { randomUUID } from 'node:crypto';
import type { ApiToken, User } from '@/lib/infra/db/database';
import { newToken, sameSecret, sha256Hex } from '@/lib/infra/crypto/digest';
import type { TokenRequest } from '@/lib/shared/api/account-schemas';
import type { NewToken, TokenSummary } from '@/lib/shared/api/account-types';
import { MINUTE } from '@/lib/shared/units/duration';
import { invalidField, PastewellError } from '@/lib/shared/errors';
import { MAX_TOKENS_PER_ACCOUNT } from '@/lib/shared/limits';
import {
  blocked,
  type Caller,
  refuseCreateOnly,
  requireWriter,
  type SignedIn,
} from '@/lib/callers/caller';
import type { AccountServices } from './services';

/** Lets a person, or a scanner, tell what a leaked one is. */
const PREFIX = 'pastewell_';

function summarise({
  id,
  name,
  readOnly,
  createOnly,
  createdAt,
  expiresAt,
  lastUsedAt,
}: ApiToken): TokenSummary {
  return {
    id,
    name,
    readOnly,
    createOnly,
    createdAt: createdAt.toISOString(),
    expiresAt: expiresAt?.toISOString() ?? null,
    lastUsedAt: lastUsedAt?.toISOString() ?? null,
  };
}

export async function createToken(
  services: AccountServices,
  user: User,
  request: TokenRequest,
  secret = newToken(),
): Promise<NewToken> {
  const { name, readOnly, createOnly = false, expires = Infinity } = request;
  if (readOnly && createOnly)
    throw invalidField('createOnly', 'a read-only token cannot create. Choose one of the two.');
  const now = services.now();
  const token = PREFIX + secret;
  const row: ApiToken = {
    id: randomUUID(),
    userId: user.id,
    name,
    tokenHash: sha256Hex(token),
    readOnly,
    createOnly,
    createdAt: new Date(now),
    expiresAt: expires === Infinity ? null : new Date(now + expires),
    lastUsedAt: null,
  };
  if (await services.db.insertToken(row, MAX_TOKENS_PER_ACCOUNT))
    return { ...summarise(row), token };
  throw new PastewellError(
    'forbidden',
    `An account can have at most ${MAX_TOKENS_PER_ACCOUNT} API tokens. Revoke one first.`,
  );
}

export async function listTokens({ db }: AccountServices, user: User): Promise<TokenSummary[]> {
  return (await db.listTokens(user.id)).map(summarise);
}

/** Even a read-only token may revoke itself. */
export async function revokeToken(
  { db }: AccountServices,
  caller: SignedIn,
  id: string,
): Promise<void> {
  if (caller.token?.id !== id) requireWriter(caller);
  if (await db.deleteToken(caller.user.id, id)) return;
  throw new PastewellError(
    'not_found',
    'You have no such token. It may have been revoked already.',
  );
}

/** A token that is not good is refused, and never taken for no token. It may be create-only. */
export async function creatorOfToken(services: AccountServices, token: string): Promise<Caller> {
  const { config, db, log, operatorToken } = services;
  if ([config.adminToken, operatorToken].some((known) => known && sameSecret(token, known))) {
    return { kind: 'operator' };
  }

  const now = services.now();
  const found = token.startsWith(PREFIX) ? await db.findToken(sha256Hex(token)) : null;
  if (!found || (found.expiresAt?.getTime() ?? Infinity) <= now) {
    throw new PastewellError(
      'unauthenticated',
      'This token is wrong, expired or revoked. Check it, or make a new one.',
    );
  }
  if (found.user.bannedAt) throw blocked();

  if (!services.config.readOnly && Math.abs(now - (found.lastUsedAt?.getTime() ?? 0)) >= MINUTE) {
    // Reads go on when the disk takes no writes.
    await db
      .noteTokenUse(found.id, new Date(now))
      .catch((error: unknown) =>
        log.warn({ error }, "The time of a token's last use could not be saved"),
      );
  }
  const { user, id, readOnly, createOnly } = found;
  return { kind: 'user', user, token: { id, readOnly, createOnly } };
}

/** For any call but a create. So a new route refuses a create-only token unless it says otherwise. */
export async function callerOfToken(services: AccountServices, token: string): Promise<Caller> {
  const caller = await creatorOfToken(services, token);
  refuseCreateOnly(caller);
  return caller;
}
