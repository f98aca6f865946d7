import type { SignInRefusal } from '@/lib/shared/api/account-types';

const BY_CODE: Record<SignInRefusal, string> = {
  credentials: 'The username or password is wrong. Check both and try again.',
  username_needed: 'Sign in with your username, not your email.',
  blocked: "This account is banned. Ask the site's moderators why.",
  unavailable: 'The server cannot sign you in right now. Try again in a few seconds.',
  rate_limited:
    'There have been too many failed sign-ins. Try again later, or reset your password to sign in now.',
  no_account:
    'That provider account is not connected to an account here, and sign-up is not open. Sign in another way and connect it in Settings, or ask an admin for an account.',
  already_linked:
    'That provider account is already connected to another account here. Disconnect it from that account first, or use a different one.',
};

const BY_ERROR = {
  MissingCSRF: 'Signing in needs cookies. Allow them for this site and try again.',
  OAuthCallbackError: 'The provider did not sign you in, or it was cancelled. Try again.',
  SessionRequired: 'You were signed out, so the provider was not connected. Sign in and try again.',
  PasswordSaved:
    'Your password was saved, but you could not be signed in automatically. Sign in with it here.',
};

const OTHERWISE =
  "Signing in did not work. Try again, and if it keeps failing, tell the site's operator.";

const SENTENCES = new Map<unknown, string>(Object.entries({ ...BY_CODE, ...BY_ERROR }));

/** From the query that next-auth redirects to. Anyone can write one, so none of it is shown. */
export function refusalOf({ error, code }: Record<string, unknown>): string | null {
  return error ? (SENTENCES.get(code) ?? SENTENCES.get(error) ?? OTHERWISE) : null;
}
