'use client';

import { Link2Off } from 'lucide-react';
import { useMemo, useState } from 'react';
import type { OpenRequest } from '@/lib/shared/api/requests';
import { senderSettings, type SiteSettings } from '@/lib/shared/pages/editor-settings';
import { countOf } from '@/lib/shared/units/count';
import { parseExpiry } from '@/lib/shared/units/duration';
import { useHydrated } from '../../browser/use-browser-fact';
import { replaceAddress } from '../../browser/use-hash';
import { Notice } from '../../ui/notice';
import { TopBar } from '../../ui/top-bar';
import { Banner, BANNER_ACTION } from '../banner';
import type { Saved } from '../save/hand-over';
import type { Created } from '../save/send';
import { Workspace } from '../workspace';
import { keepReceipt, type Receipt, receiptsOf } from './receipts';
import { RequestBrief } from './request-brief';
import { SentPage } from './sent-page';
import '../editor.css';

/** With it, a reload shows what was sent and not a new editor. */
const SENT = '#sent';

export interface EndedRequest {
  isUnknown: boolean;
  detail: string;
}

/** The reply says nothing of the paste, so its times are by the sender's clock. */
function receiptOf(
  request: OpenRequest,
  { id, deleteToken }: Created,
  { options, size }: Saved,
): Receipt {
  const [now, life] = [Date.now(), parseExpiry(options.expires)];
  const end = 'ms' in life ? now + life.ms : Infinity;
  return {
    ...{ id, deleteToken, size, requestId: request.id, owner: request.owner },
    sentAt: new Date(now).toISOString(),
    expiresAt: end === Infinity ? null : new Date(end).toISOString(),
  };
}

function readEarlier(id: string) {
  return { earlier: receiptsOf(id, Date.now()), asksForSent: location.hash === SENT };
}

function SentBefore({ count }: { count: number }) {
  const [isDismissed, setDismissed] = useState(false);
  if (count === 0 || isDismissed) return null;
  const action = (
    <a href={SENT} target="_blank" className={BANNER_ACTION}>
      Withdraw in a new tab
    </a>
  );
  return (
    <Banner tone="info" actions={action} onDismiss={() => setDismissed(true)}>
      This browser has already sent {countOf(count, 'paste')} through this link.
    </Banner>
  );
}

interface RequestPageProps {
  id: string;
  site: SiteSettings;
  formKey: string;
  request: OpenRequest | EndedRequest;
}

/** A request link's page. What was sent from this browser can be withdrawn here after the link has ended. */
export function RequestPage({ id, site, formKey, request }: RequestPageProps) {
  const isHydrated = useHydrated();
  const { earlier, asksForSent } = useMemo(
    () => (isHydrated ? readEarlier(id) : { earlier: [], asksForSent: false }),
    [id, isHydrated],
  );
  const [sent, setSent] = useState<Receipt | null>(null);

  const [newest, ...older] = sent ? [sent, ...earlier] : earlier;
  if (newest && (sent || asksForSent || 'detail' in request))
    return <SentPage siteName={site.siteName} receipts={[newest, ...older]} />;
  if ('detail' in request) {
    return (
      <>
        <TopBar siteName={site.siteName} />
        <Notice icon={<Link2Off />} title={request.isUnknown ? 'Not found' : 'No longer open'}>
          <p className="text-base text-balance text-muted">{request.detail}</p>
        </Notice>
      </>
    );
  }
  return (
    <Workspace
      settings={senderSettings(site, request)}
      formKey={formKey}
      heading={
        <>
          <RequestBrief request={request} site={site} />
          <SentBefore count={earlier.length} />
        </>
      }
      onSaved={async (created, saved) => {
        const receipt = receiptOf(request, created, saved);
        keepReceipt(receipt);
        replaceAddress(location.pathname + SENT);
        setSent(receipt);
      }}
    />
  );
}
