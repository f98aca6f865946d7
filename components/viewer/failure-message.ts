import { isPastewellError } from '@/lib/shared/errors';
import { messageOf } from '../browser/not-loaded';

export function failureMessage(error: unknown): string {
  // The server words this one for programs, which can send a token.
  if (isPastewellError(error) && error.code === 'unauthenticated')
    return 'You are no longer signed in. Sign in from another tab, then try again.';
  return error instanceof Error ? messageOf(error) : 'Something went wrong. Try again.';
}
