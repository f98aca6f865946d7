// What moderators and admins do to other people's accounts. Each route checks the caller's role.
import { act, actorOf } from '@/lib/callers/audit';
import type { Sanction, User } from '@/lib/infra/db/database';
import type { UserChange } from '@/lib/shared/api/account-schemas';
import type { OneTimeLink } from '@/lib/shared/api/account-types';
import { PastewellError } from '@/lib/shared/errors';
import { type Caller, hasRole, ownerIdOf, requireRole } from '@/lib/callers/caller';
import { createLink } from './one-time-links';
import type { AccountServices } from './services';
import { findByUsername } from './sign-in';

export function noSuchUser(): PastewellError {
  return new PastewellError('not_found', 'There is no user of that name. Check its spelling.');
}

async function userNamed(services: AccountServices, username: string): Promise<User> {
  const user = await findByUsername(services, username);
  if (!user) throw noSuchUser();
  return user;
}

interface Grounds {
  reason?: string;
  /** Given when the user's pastes are to be taken down too. */
  endPastes?: Sanction;
}

/** A moderator may act only on ordinary users, and nobody on themselves. */
export async function userToManage(
  services: AccountServices,
  caller: Caller,
  username: string,
): Promise<User> {
  const user = await userNamed(services, username);
  if (user.id === ownerIdOf(caller)) {
    throw new PastewellError(
      'forbidden',
      'You cannot ban yourself or change your own role. Ask another admin.',
    );
  }
  if (user.role === 'user' || hasRole(caller, 'admin')) return user;
  throw new PastewellError(
    'forbidden',
    'Only an admin can ban or unban a moderator or another admin.',
  );
}

/** Only an admin may change a role. */
export async function changeUser(
  services: AccountServices,
  caller: Caller,
  username: string,
  { role, banned }: UserChange,
  { reason, endPastes }: Grounds = {},
): Promise<User> {
  const user = await userToManage(services, caller, username);
  if (role !== undefined) requireRole(caller, 'admin');

  const bannedAt = banned === undefined ? undefined : banned ? new Date(services.now()) : null;
  const done = (action: string, detail?: string) =>
    act(services, actorOf(caller), action, detail ? `${user.username}: ${detail}` : user.username);
  const acts = [
    ...(role === undefined ? [] : [done('role', role)]),
    ...(banned === undefined ? [] : [done(banned ? 'ban' : 'unban', reason)]),
  ];
  const changed = await services.db.moderateUser(user.id, { role, bannedAt }, acts, endPastes);
  if (!changed) throw noSuchUser();
  services.log.info({ user: user.id, by: ownerIdOf(caller), role, banned }, 'Account changed');
  return changed;
}

export async function resetLinkFor(
  services: AccountServices,
  caller: Caller,
  username: string,
): Promise<OneTimeLink> {
  const user = await userNamed(services, username);
  services.log.info({ user: user.id, by: ownerIdOf(caller) }, 'Reset link made');
  return createLink(services, 'reset', {
    user,
    audit: { actor: actorOf(caller), action: 'reset_link' },
  });
}

export async function createInvite(
  services: AccountServices,
  caller: Caller,
): Promise<OneTimeLink> {
  if (services.config.signup === 'closed') {
    throw new PastewellError(
      'forbidden',
      'Sign-up is closed, so an invitation would not work. Set SIGNUP=invite on the server.',
    );
  }
  return createLink(services, 'invite', { audit: { actor: actorOf(caller), action: 'invite' } });
}
