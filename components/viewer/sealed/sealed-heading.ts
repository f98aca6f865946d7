import type { PasteMetadata } from '@/lib/shared/api-types';

export function sealedHeading({ burn, passwordProtected, encrypted }: PasteMetadata): string {
  if (burn) return 'This paste can be read once';
  if (passwordProtected) return 'This paste needs a password';
  return encrypted ? 'Encrypted paste' : 'Private paste';
}
