import { Flame } from 'lucide-react';
import type { PasteMetadata } from '@/lib/shared/api/api-types';
import { formatCount } from '@/lib/shared/units/count';
import { Banner } from '../controls/banner';
import { viewsLeftOf } from '../views-left';

export function BurnNotice({ paste }: { paste: PasteMetadata }) {
  const left = viewsLeftOf(paste);
  return (
    <Banner tone="warning" icon={Flame}>
      {left === 0
        ? 'This page is the only copy: the paste has been erased from the server.'
        : `You used one view, leaving ${formatCount(left)}. Opening the link again uses another.`}{' '}
      Copy or download it before you leave.
    </Banner>
  );
}
