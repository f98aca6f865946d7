import { parse as parseCookies, serialize as serializeCookie } from 'cookie';
import { callerOfToken, creatorOfToken } from '@/lib/accounts/api-tokens';
import { ANONYMOUS, type Caller, requireWriter } from '@/lib/callers/caller';
import { userOfSession } from '@/lib/accounts/sessions';
import type { Config } from '@/lib/infra/config/config';
import type { Services } from '@/lib/services';
import { PastewellError } from '@/lib/shared/errors';
import type { Context } from './context';

type HeaderSource = Pick<Headers, 'get'>;

/** The prefix keeps a sibling subdomain, such as the content host, from setting it. */
export function sessionCookie({ siteUrl }: Config) {
  const secure = siteUrl.startsWith('https:');
  const options = { httpOnly: true, sameSite: 'lax', path: '/', secure } as const;
  return { name: `${secure ? '__Host-' : ''}pastewell.session`, options };
}

export function clearSessionCookie(config: Config): string {
  const { name, options } = sessionCookie(config);
  return serializeCookie(name, '', { ...options, maxAge: 0 });
}

export function sessionTokenOf(config: Config, headers: HeaderSource): string | null {
  return parseCookies(headers.get('cookie') ?? '')[sessionCookie(config).name] || null;
}

export async function callerOfCookie(services: Services, headers: HeaderSource): Promise<Caller> {
  const token = sessionTokenOf(services.config, headers);
  if (token === null) return ANONYMOUS;
  const user = await userOfSession(services, token);
  return user ? { kind: 'user', user, token: null } : { kind: 'anonymous', lapsed: true };
}

/** Browsers name the origin of every request that can change something, and no page can forge it. */
export function isFromOwnOrigin({ services: { config }, request: { headers } }: Context): boolean {
  const origin = headers.get('origin');
  if (origin === null) return headers.get('sec-fetch-site') === 'same-origin';
  // With no address set, the site is whichever name it was reached by, as through a mapped port.
  return origin === config.siteUrl || (config.local && origin === `http://${headers.get('host')}`);
}

export function crossSite({ siteUrl }: Config): PastewellError {
  return new PastewellError(
    'forbidden',
    `Changes that use the session cookie are accepted only from ${siteUrl}. From anywhere else, use an API token.`,
  );
}

export function bearerToken({ headers }: Request): string {
  return /^Bearer +(.+)$/i.exec(headers.get('authorization') ?? '')?.[1] ?? '';
}

/** Who is calling. A create-only token is refused, and a read-only one unless the route `onlyReads`. */
export async function authenticate(context: Context, onlyReads: boolean): Promise<Caller> {
  const { services, request, host } = context;
  if (request.headers.has('authorization')) {
    const caller = await callerOfToken(services, bearerToken(request));
    if (!onlyReads) requireWriter(caller);
    return caller;
  }

  if (host === 'content' || sessionTokenOf(services.config, request.headers) === null)
    return ANONYMOUS;
  const isGet = request.method === 'GET' || request.method === 'HEAD';
  if (!isGet && !isFromOwnOrigin(context)) throw crossSite(services.config);
  return callerOfCookie(services, request.headers);
}

/** The same, but a cookie never counts. */
export async function callerOfHeader(context: Context, onlyReads: boolean): Promise<Caller> {
  return context.request.headers.has('authorization')
    ? authenticate(context, onlyReads)
    : ANONYMOUS;
}

/** Who is making a paste. Only here does a create-only token count. */
export async function creatorOf(context: Context, otherwise = authenticate): Promise<Caller> {
  const { services, request } = context;
  if (!request.headers.has('authorization')) return otherwise(context, false);
  const caller = await creatorOfToken(services, bearerToken(request));
  requireWriter(caller);
  return caller;
}
