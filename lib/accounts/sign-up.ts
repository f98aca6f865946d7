import { randomUUID } from 'node:crypto';
import { act } from '@/lib/callers/audit';
import type { LinkPurpose, User } from '@/lib/infra/db/database';
import type { SignUp } from '@/lib/shared/api/account-schemas';
import { PastewellError } from '@/lib/shared/errors';
import { type Caller, hasRole } from '@/lib/callers/caller';
import { auditDetail, findLink, linkSpent } from './one-time-links';
import type { AccountServices } from './services';

const NOT_OPEN = {
  invite: 'You need an invitation to sign up on this site. Ask an admin for one.',
  closed: 'Sign-up is closed on this site. Ask an admin if you need an account.',
};

/** The invitation or setup link that came with a sign-up, if it still works. */
export async function findInvitation(services: AccountServices, { invite }: SignUp) {
  return invite === undefined ? null : findLink(services, invite, 'setup', 'invite');
}

/** The link that lets this sign-up through, if it needs or has one. An admin needs none. */
async function admit(services: AccountServices, caller: Caller, request: SignUp) {
  const { signup } = services.config;
  const link = await findInvitation(services, request);
  if (!link && request.invite !== undefined) throw linkSpent();
  const invited = link?.purpose === 'setup' || (signup === 'invite' && link);
  if (signup === 'open' || invited || hasRole(caller, 'admin')) return link;
  throw new PastewellError('forbidden', NOT_OPEN[signup]);
}

function spendingOf(
  services: AccountServices,
  { tokenHash, purpose }: { tokenHash: string; purpose: LinkPurpose },
  username: string,
) {
  const detail =
    purpose === 'setup'
      ? `${username}: the first admin's setup link`
      : auditDetail(tokenHash, username);
  return { tokenHash, purpose, act: act(services, username, 'invite_used', detail) };
}

function usernameTaken(): PastewellError {
  return new PastewellError('username_taken', 'That username is taken. Choose another.', {
    field: 'username',
  });
}

/** Only the link printed at start-up makes an admin. Being first makes nothing. */
export async function signUp(
  services: AccountServices,
  caller: Caller,
  request: SignUp,
): Promise<User> {
  const { db, log, passwords } = services;
  const { username } = request;
  const link = await admit(services, caller, request);
  // Tries with an invitation are not rate limited, so one that must fail is not worth a password hash.
  if (await db.findUser({ username })) throw usernameTaken();
  const made = await db.insertUser({
    link: link ? spendingOf(services, link, username) : undefined,
    user: {
      id: randomUUID(),
      username,
      email: request.email ?? null,
      passwordHash: await passwords.hash(request.password),
      role: link?.purpose === 'setup' ? 'admin' : 'user',
      createdAt: new Date(services.now()),
    },
  });

  if (made === 'link_used') throw linkSpent();
  if (made === 'username_taken') throw usernameTaken();
  log.info({ user: made.id, role: made.role }, 'Account created');
  return made;
}
