// A connected provider is a lasting way into an account, so connecting one takes the password, as
// changing it does. A cookie carries that proof across the visit to the provider.
import { parse as parseCookies, serialize as serializeCookie } from 'cookie';
import { requireUser } from '@/lib/callers/caller';
import { confirmIdentity } from '@/lib/accounts/own-account';
import type { Config } from '@/lib/infra/config/config';
import type { User } from '@/lib/infra/db/database';
import { hmac, sameSecret } from '@/lib/infra/crypto/digest';
import type { Services } from '@/lib/services';
import { givenPassword } from '@/lib/shared/api/account-schemas';
import { MINUTE, SECOND } from '@/lib/shared/units/duration';
import { parseFields } from '@/lib/shared/api/parse-fields';
import { callerOfCookie, sessionCookie, sessionTokenOf } from './authenticate';

/** Outlasts next-auth's 15 minutes of state, so that a slow connection cannot pass for a sign-in. */
const LIFE_MS = 20 * MINUTE;

/** next-auth takes any cookie whose name starts with the session's for a piece of that one. */
const nameOf = (config: Config) => sessionCookie(config).name.replace('session', 'connect');

function intentOf(config: Config, headers: Headers): string | undefined {
  return parseCookies(headers.get('cookie') ?? '')[nameOf(config)];
}

function intentCookie(config: Config, value: string, lifeMs: number): string {
  const options = { ...sessionCookie(config).options, maxAge: lifeMs / SECOND };
  return serializeCookie(nameOf(config), value, options);
}

function proofFor({ config, secret }: Services, headers: Headers, provider: string): string {
  return hmac(secret, 'connect', sessionTokenOf(config, headers), provider);
}

/** Checks the password, and returns the cookie that says so. */
export async function grantIntent(
  services: Services,
  headers: Headers,
  provider: string,
  password: string,
): Promise<string> {
  const caller = requireUser(await callerOfCookie(services, headers));
  await confirmIdentity(services, caller, parseFields(givenPassword, password));
  return intentCookie(services.config, proofFor(services, headers, provider), LIFE_MS);
}

/** The cookie that ends an intent, if the request came with one. */
export function dropIntent(config: Config, headers: Headers): string | null {
  return intentOf(config, headers) ? intentCookie(config, '', 0) : null;
}

/** Null for a plain sign-in. `lapsed` when the session that asked to connect is no longer there. */
export async function whoIsConnecting(
  services: Services,
  headers: Headers,
  provider: string,
): Promise<User | 'lapsed' | null> {
  const intent = intentOf(services.config, headers);
  if (!intent) return null;
  const caller = await callerOfCookie(services, headers);
  const proven = sameSecret(intent, proofFor(services, headers, provider));
  return proven && caller.kind === 'user' ? caller.user : 'lapsed';
}
