import NextAuth from 'next-auth';
import { NextRequest } from 'next/server';
import { PastewellError } from '@/lib/shared/errors';
import { crossSite, isFromOwnOrigin } from '../authenticate';
import { readSmallBody } from '../read-json';
import { UNCACHED } from '../responses';
import { type Context, route } from '../route';
import { signInConfig } from '../sign-in-config';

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

  const { handlers } = NextAuth(signInConfig(services, request.headers));
  const reply = await handlers[isPost ? 'POST' : 'GET'](
    new NextRequest(`${config.siteUrl}${url.pathname}${url.search}`, {
      method: request.method,
      headers: request.headers,
      body: isPost ? await readSmallBody(context) : null,
    }),
  );

  const headers = new Headers(reply.headers);
  for (const [name, value] of Object.entries(UNCACHED)) headers.set(name, value);
  return new Response(reply.body, { status: reply.status, headers });
}

/** `/api/auth/…` */
export const signInRoute = route('api', { GET: throughNextAuth, POST: throughNextAuth });
