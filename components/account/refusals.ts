import type { SignInRefusal } from '@/lib/shared/api/account-types';

const BY_CODE: Record<SignInRefusal, string> = {
  credentials: 'The username or password is wrong. Check both and try again.',
  blocked: "This account is banned. Ask the site's moderators why.",
  unavailable: 'The server cannot sign you in just now. Try again in a few seconds.',
  rate_limited: 'There have been too many failed sign-ins. Wait up to an hour, and try again.',
  no_account:
    'No account here is connected to that one, and sign-up is not open. Sign in another way and connect it in Settings, or ask an admin for an account.',
  already_linked:
    'That one is connected to another account here. Disconnect it there first, or use a different one.',
};

const BY_ERROR = {
  MissingCSRF: 'Signing in needs cookies. Allow them for this site and try again.',
  OAuthCallbackError: 'The provider did not sign you in, or it was cancelled. Try again.',
  SessionRequired: 'Your session ended, so nothing was connected. Sign in and connect it again.',
};

const OTHERWISE =
  "Signing in did not work. Try again, and if it keeps failing, tell the site's operator.";

const SENTENCES = new Map<unknown, string>(Object.entries({ ...BY_CODE, ...BY_ERROR }));

/** From the query that next-auth redirects to. Anyone can write one, so none of it is shown. */
export function refusalOf({ error, code }: Record<string, unknown>): string | null {
  return error ? (SENTENCES.get(code) ?? SENTENCES.get(error) ?? OTHERWISE) : null;
}
