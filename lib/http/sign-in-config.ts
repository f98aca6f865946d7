// next-auth runs the sign-in flows. Accounts and sessions are ours, in lib/accounts.
import NextAuth, { CredentialsSignin, type NextAuthConfig } from 'next-auth';
import Credentials from 'next-auth/providers/credentials';
import { NextRequest } from 'next/server';
import { endSession, SESSION_LIFE_MS, userOfSession } from '@/lib/accounts/sessions';
import { signInByPassword, signInByProvider } from '@/lib/accounts/sign-in';
import type { User } from '@/lib/infra/db/database';
import type { Services } from '@/lib/services';
import type { SignInRefusal } from '@/lib/shared/api/account-types';
import { SECOND } from '@/lib/shared/units/duration';
import { sessionCookie } from './authenticate';
import { whoIsConnecting } from './connect-intent';
import type { Context } from './context';
import { toProblem } from './problems';
import { outsideProviders } from './sign-in-providers';
import { returnAddress, withSafeReturn } from './sign-in-return';
import { replaceSession } from './sign-in-session';

function passwordRefusal(services: Services, error: unknown): CredentialsSignin {
  const { code, field } = toProblem(error, services.log);
  const mistake = field === 'username' ? 'username_needed' : 'credentials';
  const refusal: SignInRefusal =
    code === 'blocked' || code === 'unavailable' || code === 'rate_limited' ? code : mistake;
  return Object.assign(new CredentialsSignin(), { code: refusal });
}

/** Made for one request, whose callbacks hand the person who signed in from one to the next. */
async function signInConfig(context: Context): Promise<NextAuthConfig> {
  const { services, client, url: asked } = context;
  const { headers } = context.request;
  const { config, log } = services;
  let signedIn: User | null = null;

  const byPassword = Credentials({
    credentials: { username: {}, password: {} },
    async authorize({ username, password }) {
      signedIn = await signInByPassword(services, client, username, password).catch(
        (error: unknown) => {
          throw passwordRefusal(services, error);
        },
      );
      return { id: signedIn.id, name: signedIn.username };
    },
  });

  return {
    secret: services.secret,
    basePath: '/api/auth',
    // The handler has replaced the request's origin with the configured one.
    trustHost: true,
    providers: [byPassword, ...(await outsideProviders(config, asked.pathname))],
    pages: { signIn: '/signin', error: '/signin', signOut: '/dashboard' },
    cookies: { sessionToken: sessionCookie(config) },
    session: { strategy: 'jwt', maxAge: SESSION_LIFE_MS / SECOND },
    // What next-auth takes for a JWT is the token of a session row.
    jwt: {
      encode: ({ token }) => String(token?.session),
      decode: ({ token }) => (token ? { session: token } : null),
    },
    callbacks: {
      redirect: ({ url }) => returnAddress(config.siteUrl, url),
      async signIn({ account, user }) {
        if (!account || account.type === 'credentials') return true;
        const current = await whoIsConnecting(services, headers, account.provider);
        if (current === 'lapsed') return '/signin?error=SessionRequired';
        const identity = { provider: account.provider, subject: account.providerAccountId };
        const result = await signInByProvider(services, {
          identity,
          name: user.name ?? '',
          current,
        });
        if (typeof result === 'string') return `/signin?error=AccessDenied&code=${result}`;
        signedIn = result;
        return true;
      },
      async jwt({ token }) {
        if (signedIn) return { session: await replaceSession(services, headers, signedIn) };
        const user = await userOfSession(services, String(token.session));
        return user && { session: token.session, name: user.username };
      },
    },
    events: {
      async signOut(message) {
        if ('token' in message && message.token)
          await endSession(services, String(message.token.session));
      },
    },
    logger: {
      error(error) {
        if (error instanceof CredentialsSignin) return;
        const { err: cause = error } = Object(error.cause) as { err?: unknown };
        log.warn({ error: cause }, 'A sign-in failed');
      },
      warn: (code) => log.warn({ code }, 'next-auth reported a problem with its settings'),
      debug() {},
    },
  };
}

export async function runNextAuth(
  context: Context,
  body: Uint8Array<ArrayBuffer> | null,
): Promise<Response> {
  const { services, request, url } = context;
  const { method } = request;
  const { handlers } = NextAuth(await signInConfig(context));
  const { address, headers } = withSafeReturn(services.config.siteUrl, url, request.headers);
  return handlers[body ? 'POST' : 'GET'](new NextRequest(address, { method, headers, body }));
}
