import { Flame } from 'lucide-react';
import type { PasteMetadata } from '@/lib/shared/api/api-types';
import { countOf } from '@/lib/shared/units/count';
import { Banner } from '../controls/banner';
import { viewsLeftOf } from '../views-left';

export function BurnNotice({ paste }: { paste: PasteMetadata }) {
  const left = viewsLeftOf(paste);
  return (
    <Banner tone="warning" icon={Flame}>
      {left === 0
        ? 'This page is the only copy: the paste has been erased from the server.'
        : `You have used one view, which left ${countOf(left, 'more', 'more')}. Opening the link again uses another, if nobody else has taken it.`}{' '}
      Copy or download it before you leave.
    </Banner>
  );
}
