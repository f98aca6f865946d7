import { leaveFor } from '../account/session';
import { callSite, jsonOf, unreachable } from '../browser/api';
import { noteSignedIn } from '../browser/session-hint';

/** Signs out first, since the sign-in page sends straight on whoever is signed in. */
export async function switchAccount(signInUrl: string): Promise<never> {
  const { csrfToken } = await jsonOf<{ csrfToken: string }>(await callSite('/api/auth/csrf'));
  const reply = await callSite('/api/auth/signout', {
    method: 'POST',
    headers: { 'X-Auth-Return-Redirect': '1' },
    body: new URLSearchParams({ csrfToken }),
  });
  const { url } = await jsonOf<{ url: string }>(reply);
  if (new URL(url).searchParams.has('error')) throw unreachable();
  noteSignedIn(false);
  return leaveFor(signInUrl);
}
