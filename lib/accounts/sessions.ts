// A session's cookie is a random token, and the session is a row. So signing out, a new password
// or a ban ends it at once, and reading it needs nothing of next-auth.
import type { User } from '@/lib/infra/db/database';
import { hmac, newToken } from '@/lib/infra/crypto/digest';
import { DAY } from '@/lib/shared/units/duration';
import type { AccountServices } from './services';

export const SESSION_LIFE_MS = 30 * DAY;

const idOf = ({ secret }: AccountServices, token: string) => hmac(secret, 'session', token);

/** `user` is the row as it was when their password was checked, so a change since then voids this. */
export async function startSession(services: AccountServices, user: User): Promise<string> {
  const token = newToken();
  await services.db.insertSession({
    id: idOf(services, token),
    userId: user.id,
    epoch: user.sessionEpoch,
    expiresAt: new Date(services.now() + SESSION_LIFE_MS),
  });
  return token;
}

export async function userOfSession(
  services: AccountServices,
  token: string,
): Promise<User | null> {
  const session = await services.db.findSession(idOf(services, token));
  if (!session || session.expiresAt.getTime() <= services.now()) return null;
  return session.epoch === session.user.sessionEpoch && !session.user.bannedAt
    ? session.user
    : null;
}

export function endSession(services: AccountServices, token: string): Promise<void> {
  return services.db.deleteSession(idOf(services, token));
}
