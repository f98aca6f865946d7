// The browser's side of next-auth. Its own client would bring a context and polling that no page needs.
import type { Provider } from '@/lib/shared/api/account-types';
import { PastewellError } from '@/lib/shared/errors';
import { callSite, jsonOf } from '../browser/api';
import { noteSignedIn } from '../browser/session-hint';
import { refusalOf } from './refusals';

/** Never resolves, so that whatever is waiting on it stays busy until the page has gone. */
export function leaveFor(address: string, how: 'assign' | 'replace' = 'assign'): Promise<never> {
  window.addEventListener('pageshow', ({ persisted }) => persisted && location.reload());
  location[how](address);
  return new Promise(() => {});
}

async function ask<Reply>(path: string, init?: RequestInit): Promise<Reply> {
  return jsonOf(await callSite(`/api/auth/${path}`, init));
}

/** Resolves with where next-auth would redirect. The CSP lets no form be redirected off the site. */
async function post(path: string, fields: Record<string, string>): Promise<string> {
  const { csrfToken } = await ask<{ csrfToken: string }>('csrf');
  const { url } = await ask<{ url: string }>(path, {
    method: 'POST',
    headers: { 'X-Auth-Return-Redirect': '1' },
    body: new URLSearchParams({ csrfToken, callbackUrl: '/', ...fields }),
  });
  const query = Object.fromEntries(new URL(url).searchParams);
  const refusal = refusalOf(query);
  if (!refusal) return url;
  const facts = query.code === 'username_needed' ? { field: 'username' } : {};
  throw new PastewellError('forbidden', refusal, facts);
}

export async function signIn(username: string, password: string): Promise<void> {
  await post('callback/credentials', { username, password });
  noteSignedIn(true);
}

/** After a sign-up or a new password, which must not be sent again if only the sign-in fails. */
export async function signInOrAsk(username: string, password: string): Promise<void> {
  await signIn(username, password).catch(() => leaveFor('/signin?error=PasswordSaved', 'replace'));
}

/** Comes back to the sign-in page, which sends on whoever is signed in. */
export async function signInWith(provider: Provider): Promise<never> {
  return leaveFor(await post(`signin/${provider}`, { callbackUrl: '/signin' }));
}

export async function connect(provider: Provider, password: string): Promise<never> {
  const fields = { connect: 'true', password, callbackUrl: '/settings#providers' };
  return leaveFor(await post(`signin/${provider}`, fields));
}

/** For when the session has ended, by signing out or with its account. */
export function leaveSignedOut(next = '/'): Promise<never> {
  noteSignedIn(false);
  return leaveFor(next);
}

export async function signOut(next?: string): Promise<never> {
  await post('signout', {});
  return leaveSignedOut(next);
}
