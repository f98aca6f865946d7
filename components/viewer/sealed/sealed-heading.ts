import type { PasteMetadata } from '@/lib/shared/api/api-types';
import { allowedFor } from '@/lib/shared/paste/audience';
import { formatCount } from '@/lib/shared/units/count';

export function sealedHeading(paste: PasteMetadata): string {
  const { burn, maxViews = 1 } = paste;
  if (maxViews > 1) return `This paste has a limit of ${formatCount(maxViews)} views`;
  if (burn) return 'This paste can be read once';
  if (paste.passwordProtected) return 'This paste needs a password';
  if (paste.encrypted) return 'Encrypted paste';
  if (paste.visibility === 'private') return 'Private paste';
  return allowedFor(paste).needsAccount ? 'Paste for members' : 'Your paste';
}
