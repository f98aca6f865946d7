import { randomUUID } from 'node:crypto';
import type { User } from '@/lib/infra/db/database';
import type { SignUp } from '@/lib/shared/api/account-schemas';
import { PastewellError } from '@/lib/shared/errors';
import { type Caller, hasRole } from '@/lib/callers/caller';
import { findLink, linkSpent } from './one-time-links';
import type { AccountServices } from './services';

const NOT_OPEN = {
  invite: 'This site takes new accounts by invitation. Ask an admin for a link.',
  closed: 'This site is not taking new accounts.',
};

/** The link that lets this sign-up through, if it needs or has one. An admin needs none. */
async function admit(services: AccountServices, caller: Caller, invite: string | undefined) {
  const { signup } = services.config;
  const link =
    invite === undefined ? undefined : await findLink(services, invite, 'setup', 'invite');
  if (link?.purpose === 'setup') {
    if (await services.db.hasAdmin()) throw linkSpent();
    return link;
  }
  if (signup === 'open' || (signup === 'invite' && link) || hasRole(caller, 'admin')) return link;
  throw new PastewellError('forbidden', NOT_OPEN[signup]);
}

/** Only the link printed at start-up makes an admin. Being first makes nothing. */
export async function signUp(
  services: AccountServices,
  caller: Caller,
  request: SignUp,
): Promise<User> {
  const { db, log, passwords } = services;
  const link = await admit(services, caller, request.invite);
  const made = await db.insertUser({
    link: link && { tokenHash: link.tokenHash, purpose: link.purpose },
    user: {
      id: randomUUID(),
      username: request.username,
      email: request.email ?? null,
      passwordHash: await passwords.hash(request.password),
      role: link?.purpose === 'setup' ? 'admin' : 'user',
      createdAt: new Date(services.now()),
    },
  });

  if (made === 'link_used') throw linkSpent();
  if (made === 'username_taken') {
    throw new PastewellError('username_taken', 'That username is taken. Choose another.', {
      field: 'username',
    });
  }
  log.info({ user: made.id, role: made.role }, 'Account created');
  return made;
}
