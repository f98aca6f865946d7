import type { Paste } from '@/lib/infra/db/database';
import { type Allowed, allowedFor, type Audience } from '@/lib/shared/paste/audience';

type Guards = Pick<Paste, 'visibility' | 'burn' | 'passwordHash' | 'keyCheck'>;

export function audienceOf({ visibility, burn, passwordHash, keyCheck }: Guards): Audience {
  return {
    visibility,
    burn,
    passwordProtected: passwordHash !== null,
    encrypted: keyCheck !== null,
  };
}

/** What the audience of a row allows. */
export function allows(paste: Guards): Allowed {
  return allowedFor(audienceOf(paste));
}
