// A form names the account that it was opened by, since someone may sign in or out before it is sent.
import { ANONYMOUS, type Caller } from '@/lib/callers/caller';
import { PastewellError } from '@/lib/shared/errors';
import { describeSessionChange } from '@/lib/shared/pages/session-change';

/** As the form spells it: empty for no account. */
export function authorOf(caller: Caller): string {
  return caller.kind === 'user' ? caller.user.username : '';
}

/** The last one counts, so that a button can overrule the hidden field. */
export function authorIn(fields: URLSearchParams): string | undefined {
  return fields.getAll('author').at(-1);
}

/** Who to save it for. A form that asks for no account is not held back by an expired session's cookie. */
export function requireSameAuthor(caller: Caller, fields: URLSearchParams): Caller {
  const [named, found] = [authorIn(fields), authorOf(caller)];
  if (named === undefined) return caller;
  if (named === found) return found === '' ? ANONYMOUS : caller;
  throw new PastewellError('unauthenticated', describeSessionChange(named || null, found || null));
}
