import type { PasteMetadata } from '@/lib/shared/api/api-types';

export function sealedHeading({
  burn,
  passwordProtected,
  encrypted,
  visibility,
}: PasteMetadata): string {
  if (burn) return 'This paste can be read once';
  if (passwordProtected) return 'This paste needs a password';
  if (encrypted) return 'Encrypted paste';
  return visibility === 'private' ? 'Private paste' : 'Your paste';
}
