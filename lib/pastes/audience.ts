import type { Config } from '@/lib/infra/config/config';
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

export type Site = Pick<Config, 'anonymousReads'>;

/** A site that is closed to anonymous reads narrows the audience of every paste. */
export function audienceOn({ anonymousReads }: Site, paste: Guards): Audience {
  return anonymousReads ? audienceOf(paste) : { ...audienceOf(paste), accountRequired: true };
}

/** For what goes to readers and their caches. */
export const allowsOn = (site: Site, paste: Guards): Allowed => allowedFor(audienceOn(site, paste));

/** What a paste's own audience allows. Storage, scanning and moderation go by this on any site. */
export function allows(paste: Guards): Allowed {
  return allowedFor(audienceOf(paste));
}
