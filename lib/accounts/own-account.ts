// What people do to their own accounts.
import { limitGuess } from '@/lib/callers/limits';
import type { User } from '@/lib/infra/db/database';
import { checkExpiry } from '@/lib/pastes/terms';
import { endAllPastesOf } from '@/lib/pastes/owned-pastes';
import type { Defaults } from '@/lib/shared/api/account-schemas';
import type { Account, Provider, UserSummary } from '@/lib/shared/api/account-types';
import { formatExpiry } from '@/lib/shared/units/duration';
import { PastewellError } from '@/lib/shared/errors';
import type { SignedIn } from '@/lib/callers/caller';
import type { AccountServices } from './services';

export function summariseUser({ id, username, role, bannedAt, createdAt }: User): UserSummary {
  return { id, username, role, banned: bannedAt !== null, createdAt: createdAt.toISOString() };
}

export async function describeAccount(services: AccountServices, user: User): Promise<Account> {
  const { config, db } = services;
  const [providers, storage] = await Promise.all([
    db.providersOf(user.id),
    db.storageOf(user.id, new Date(services.now())),
  ]);
  return {
    ...summariseUser(user),
    email: user.email,
    hasPassword: user.passwordHash !== null,
    providers: providers as Provider[],
    defaults: { expires: user.defaultExpiry, visibility: user.defaultVisibility },
    storage: { ...storage, quotaBytes: config.accountQuotaBytes },
  };
}

/** A stolen token or an unattended browser must not be enough to take over or destroy an account. */
export async function confirmIdentity(
  services: AccountServices,
  { user, token }: SignedIn,
  password = '',
): Promise<User> {
  if (user.passwordHash === null) {
    if (token === null) return user;
    throw new PastewellError(
      'forbidden',
      'This account has no password, so an API token cannot do this. Sign in with a browser and do it in Settings.',
    );
  }
  if (password === '') {
    throw new PastewellError('password_required', 'Enter your current password to do this.', {
      field: 'password',
    });
  }
  const { id, passwordHash } = user;
  // Whoever has stolen a session gets one allowance, from however many addresses.
  const isRight = () => services.passwords.verify(passwordHash, password, id);
  if (await limitGuess(services, { address: id }, { user }, isRight)) return user;
  throw new PastewellError('wrong_password', 'That is not your current password. Try again.', {
    field: 'password',
  });
}

export async function setDefaults(
  { config, db }: AccountServices,
  user: User,
  { expires, visibility }: Defaults,
): Promise<void> {
  if (expires !== null) checkExpiry(config, expires);
  const defaultExpiry = expires === null ? null : formatExpiry(expires);
  await db.changeUser(user.id, { defaultExpiry, defaultVisibility: visibility });
}

export async function changePassword(
  { db, log, passwords }: AccountServices,
  user: User,
  password: string,
): Promise<void> {
  await db.changeUser(user.id, { passwordHash: await passwords.hash(password) });
  log.info({ user: user.id }, 'Password changed');
}

export async function disconnectProvider(
  { db }: AccountServices,
  user: User,
  provider: string,
): Promise<void> {
  const providers = await db.providersOf(user.id);
  if (!providers.includes(provider)) {
    throw new PastewellError('not_found', 'That provider is not connected to your account.');
  }
  if (user.passwordHash === null && providers.length === 1) {
    throw new PastewellError(
      'forbidden',
      'That is your only way to sign in. Set a password first.',
    );
  }
  await db.unlinkIdentity(user.id, provider);
}

/** If this stops part way, the job behind `user.deleted` ends the rest of the pastes. */
export async function deleteAccount(services: AccountServices, user: User): Promise<void> {
  await services.db.deleteUser(user.id, new Date(services.now()));
  services.log.info({ user: user.id }, 'Account deleted');
  await endAllPastesOf(services, user.id);
}
