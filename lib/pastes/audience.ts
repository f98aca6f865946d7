import type { Paste } from '@/lib/infra/db/database';

type Audience = Pick<Paste, 'visibility' | 'burn' | 'passwordHash' | 'keyCheck'>;

/** The link alone does not open it, or does so only once. It never enters an HTTP cache. */
export function isProtected(paste: Audience): boolean {
  return paste.visibility === 'private' || paste.burn || paste.passwordHash !== null;
}

export function isEncrypted(paste: Audience): boolean {
  return paste.keyCheck !== null;
}

/** The one kind of paste whose link is no secret. */
export function isPlainPublic(paste: Audience): boolean {
  return paste.visibility === 'public' && !isProtected(paste) && !isEncrypted(paste);
}
