import NextAuth from 'next-auth';
import { NextRequest } from 'next/server';
import { PastewellError } from '@/lib/shared/errors';
import { crossSite, isFromOwnOrigin } from '../authenticate';
import { dropIntent, grantIntent } from '../connect-intent';
import { readSmallBody } from '../read-json';
import { UNCACHED } from '../responses';
import { type Context, route } from '../route';
import { signInConfig } from '../sign-in-config';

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
  const { services, request, url, host } = context;
  const { config } = services;
  if (host === 'content') {
    throw new PastewellError(
      'not_found',
      `This host uses no cookies. Sign in at ${config.siteUrl}/signin`,
    );
  }
  const isPost = request.method === 'POST';
  // Where no origin is named, next-auth's own CSRF token is the guard.
  if (isPost && request.headers.has('origin') && !isFromOwnOrigin(context)) throw crossSite(config);

  const body = isPost ? await readSmallBody(context) : null;
  const intentCookie = await intentCookieFor(context, body);
  const { handlers } = NextAuth(signInConfig(services, request.headers));
  const reply = await handlers[isPost ? 'POST' : 'GET'](
    new NextRequest(`${config.siteUrl}${url.pathname}${url.search}`, {
      method: request.method,
      headers: request.headers,
      body,
    }),
  );

  const headers = new Headers(reply.headers);
  for (const [name, value] of Object.entries(UNCACHED)) headers.set(name, value);
  if (intentCookie) headers.append('Set-Cookie', intentCookie);
  return new Response(reply.body, { status: reply.status, headers });
}

/** `/api/auth/…` */
export const signInRoute = route('api', { GET: throughNextAuth, POST: throughNextAuth });
