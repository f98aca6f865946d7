import { Hourglass } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import type { PasteMetadata } from '@/lib/shared/api/api-types';
import type { SiteSettings } from '@/lib/shared/pages/editor-settings';
import { isPastewellError } from '@/lib/shared/errors';
import { fetchJson } from '../../browser/api';
import { findMyPaste } from '../../browser/my-pastes';
import { ProblemNotice, type ShownProblem } from '../../ui/problem-notice';
import { SiteLinks } from '../../ui/site-links';
import { idInAddress } from '../address';
import { Banner } from '../controls/banner';
import { PasteScreen } from '../paste-screen';
import { useSettled } from '../reload-when-ready';

export interface MakerRequest {
  problem: ShownProblem;
  settings: SiteSettings;
}

/** Never reloads the page, which may by now hold a fork or the only copy of a burn paste. */
function HeldNotice() {
  const [status, setStatus] = useState<number | null>(null);
  useSettled(setStatus);
  if (status === 200) return null;
  return (
    <aside aria-label="Safety check">
      <Banner tone="warning" icon={Hourglass}>
        {status === null
          ? 'Only you can open this paste for now. Its link works for others once it has passed a safety check.'
          : 'This paste is no longer available, and its link does not work. Reload the page to see why.'}
      </Banner>
    </aside>
  );
}

function takedownScreen({ problem, settings }: MakerRequest, reason: string): ReactNode {
  return (
    <ProblemNotice siteName={settings.siteName} problem={problem}>
      <div
        role="status"
        className="w-full overflow-hidden rounded-xl border border-line bg-raised px-4 py-3 text-left"
      >
        <p className="text-[13px] text-muted">You made it, so you can see the reason:</p>
        <p dir="auto" className="mt-1 wrap-anywhere">
          {reason}
        </p>
      </div>
      <SiteLinks site={settings} contactFor="To appeal, contact" />
    </ProblemNotice>
  );
}

/** Null for anyone but its maker. Asking never burns a paste. */
export async function makerScreen(request: MakerRequest): Promise<ReactNode> {
  const { problem, settings } = request;
  const id = idInAddress();
  const token = findMyPaste(id)?.deleteToken;
  const headers: Record<string, string> = token ? { 'X-Delete-Token': token } : {};
  try {
    const paste = await fetchJson<PasteMetadata>(`/pastes/${id}`, { headers });
    if (!problem.held) return null;
    const held = { headers, notice: <HeldNotice /> };
    return <PasteScreen view={{ kind: 'sealed', paste }} settings={settings} held={held} />;
  } catch (error) {
    if (!isPastewellError(error) || problem.held) return null;
    const { takedownReason } = error.facts;
    return takedownReason ? takedownScreen(request, takedownReason) : null;
  }
}
