import { PastewellError } from '@/lib/shared/errors';
import { crossSite, isFromOwnOrigin } from '../authenticate';
import { dropIntent, grantIntent } from '../connect-intent';
import type { Context } from '../context';
import { API } from '../protocol';
import { readSmallBody } from '../read-json';
import { UNCACHED } from '../responses';
import { group, route } from '../route';

/** Only a start that asks to connect has the intent. Any other start, and any return, ends it. */
async function intentCookieFor({ services, request, url }: Context, body: Uint8Array | null) {
  const [, step, provider] = /^\/api\/auth\/(signin|callback)\/([^/]+)/.exec(url.pathname) ?? [];
  if (provider === undefined) return null;
  const form = new URLSearchParams(body ? new TextDecoder().decode(body) : '');
  return step === 'signin' && form.has('connect')
    ? grantIntent(services, request.headers, provider, form.get('password') ?? '')
    : dropIntent(services.config, request.headers);
}

async function throughNextAuth(context: Context): Promise<Response> {
  const { services, request, host } = context;
  const { config } = services;
  if (host === 'content') {
    throw new PastewellError(
      'not_found',
      `You cannot sign in on this host. Sign in at ${config.siteUrl}/signin`,
    );
  }
  const isPost = request.method === 'POST';
  // Where no origin is named, next-auth's own CSRF token is the guard.
  if (isPost && request.headers.has('origin') && !isFromOwnOrigin(context)) throw crossSite(config);

  const body = isPost ? await readSmallBody(context) : null;
  const intentCookie = await intentCookieFor(context, body);
  // next-auth is loaded by the first sign-in.
  const { runNextAuth } = await import('../sign-in-config');
  const reply = await runNextAuth(context, body);

  const headers = new Headers(reply.headers);
  for (const [name, value] of Object.entries(UNCACHED)) headers.set(name, value);
  if (intentCookie) headers.append('Set-Cookie', intentCookie);
  return new Response(reply.body, { status: reply.status, headers });
}

export const signInRoutes = group(
  // Signing in is all cookies, so it is not offered to other origins.
  { label: 'account', protocol: { ...API, sameOrigin: true } },
  route({
    method: ['GET', 'POST'],
    path: '/api/auth/:step{.+}',
    caller: 'unchecked',
    handle: throughNextAuth,
  }),
);
