import { serialize as serializeCookie } from 'cookie';
import { endSession, SESSION_LIFE_MS, startSession } from '@/lib/accounts/sessions';
import type { User } from '@/lib/infra/db/database';
import type { Services } from '@/lib/services';
import { SECOND } from '@/lib/shared/units/duration';
import { isFromOwnOrigin, sessionCookie, sessionTokenOf } from './authenticate';
import type { Call } from './route';

/** The browser is about to lose its old cookie, and with it the means to end that session. */
export async function replaceSession(
  services: Services,
  headers: Headers,
  user: User,
): Promise<string> {
  const old = sessionTokenOf(services.config, headers);
  const token = await startSession(services, user);
  if (old !== null) await endSession(services, old);
  return token;
}

/**
 * For a caller who has just set this user's password. It tries no password, so no limit on failed
 * sign-ins applies. Only the site's own pages get a session, or another site could sign its visitors
 * in to an account of its choosing.
 */
export async function signInBrowser(call: Call<never>, user: User): Promise<void> {
  const { services, request, host, replyHeaders } = call;
  if (user.bannedAt || host === 'content' || !isFromOwnOrigin(call)) return;
  const { name, options } = sessionCookie(services.config);
  const token = await replaceSession(services, request.headers, user);
  const maxAge = SESSION_LIFE_MS / SECOND;
  replyHeaders['Set-Cookie'] = serializeCookie(name, token, { ...options, maxAge });
}
