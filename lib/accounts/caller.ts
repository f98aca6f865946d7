import { sameSecret } from '@/lib/infra/digest';
import type { Services } from '@/lib/infra/services';
import { PastewellError } from '@/lib/shared/errors';

/** Who is asking. `admin` is whoever holds ADMIN_TOKEN. */
export type Caller = { kind: 'anonymous' } | { kind: 'admin' };

export const ANONYMOUS: Caller = { kind: 'anonymous' };

/** A token that is not good is refused, and never taken for no token. */
export function callerOfToken({ config }: Services, token: string): Caller {
  if (config.adminToken !== null && sameSecret(token, config.adminToken)) return { kind: 'admin' };
  throw new PastewellError(
    'unauthenticated',
    'This token is not valid. Check it, or send no Authorization header to go on without one.',
  );
}

export function requireAdmin(caller: Caller): void {
  if (caller.kind === 'admin') return;
  throw new PastewellError(
    'unauthenticated',
    'Send the admin token as Authorization: Bearer TOKEN.',
  );
}
