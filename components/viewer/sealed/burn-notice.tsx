import { Flame } from 'lucide-react';
import { Banner } from '../controls/banner';

export function BurnNotice() {
  return (
    <Banner tone="warning" icon={Flame}>
      This page is the only copy: the paste has been erased from the server. Copy or download it
      before you leave.
    </Banner>
  );
}
