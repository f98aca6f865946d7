import type { User } from '@/lib/infra/db/database';
import type { Role } from '@/lib/shared/api/account-types';
import { PastewellError } from '@/lib/shared/errors';

export interface SignedIn {
  kind: 'user';
  user: User;
  /** Null when they came with the browser's session. */
  token: { id: string; readOnly: boolean; createOnly: boolean } | null;
}

/** Who is asking. */
export type Caller =
  /** `lapsed` means that they sent the cookie of a session that has ended. */
  | { kind: 'anonymous'; lapsed?: true }
  /** Whoever holds ADMIN_TOKEN or can read DATA_DIR: an admin with no account. */
  | { kind: 'operator' }
  | SignedIn;

export const ANONYMOUS: Caller = { kind: 'anonymous' };

const RANK: Record<Role, number> = { user: 0, moderator: 1, admin: 2 };

export function ownerIdOf(caller: Caller): string | null {
  return caller.kind === 'user' ? caller.user.id : null;
}

export function sessionEnded(): PastewellError {
  return new PastewellError(
    'unauthenticated',
    'You are no longer signed in. Sign in again to go on.',
  );
}

export function blocked(): PastewellError {
  return new PastewellError('blocked', "This account is banned. Ask the site's moderators why.");
}

function needsSignIn(): PastewellError {
  return new PastewellError(
    'unauthenticated',
    'Sign in, or send a token as Authorization: Bearer TOKEN.',
  );
}

export function isReadOnly(caller: Caller): boolean {
  return caller.kind === 'user' && caller.token?.readOnly === true;
}

export function readOnlyToken(): PastewellError {
  return new PastewellError('forbidden', 'This token is read-only. Use one that may make changes.');
}

export function requireWriter(caller: Caller): void {
  if (isReadOnly(caller)) throw readOnlyToken();
}

export function isCreateOnly(caller: Caller): boolean {
  return caller.kind === 'user' && caller.token?.createOnly === true;
}

export function refuseCreateOnly(caller: Caller): void {
  if (!isCreateOnly(caller)) return;
  throw new PastewellError(
    'forbidden',
    'This token can only create pastes. Use another token for anything else.',
  );
}

export function requireUser(caller: Caller): SignedIn {
  if (caller.kind === 'user') return caller;
  if (caller.kind === 'anonymous') throw caller.lapsed ? sessionEnded() : needsSignIn();
  throw new PastewellError(
    'forbidden',
    "The admin token has no account. Use an account's own token.",
  );
}

export function hasRole(caller: Caller, least: Role): boolean {
  return (
    caller.kind === 'operator' || (caller.kind === 'user' && RANK[caller.user.role] >= RANK[least])
  );
}

export function requireRole(caller: Caller, least: Exclude<Role, 'user'>): void {
  if (hasRole(caller, least)) return;
  requireUser(caller);
  throw new PastewellError(
    'forbidden',
    `This is for ${least}s. Ask an admin if you should be one.`,
  );
}
