import type { PasteMetadata } from '@/lib/shared/api/api-types';
import { allowedFor } from '@/lib/shared/paste/audience';
import { times } from '@/lib/shared/units/count';

export function sealedHeading(paste: PasteMetadata): string {
  if (paste.burn) return `This paste can be read ${times(paste.maxViews ?? 1)}`;
  if (paste.passwordProtected) return 'This paste needs a password';
  if (paste.encrypted) return 'Encrypted paste';
  if (paste.visibility === 'private') return 'Private paste';
  return allowedFor(paste).needsAccount ? 'Paste for members' : 'Your paste';
}
