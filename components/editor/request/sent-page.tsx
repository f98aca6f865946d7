import { useEffect, useState } from 'react';
import { formatSize } from '@/lib/shared/units/size';
import { fetchJson, hasCode } from '../../browser/api';
import { DeleteLink } from '../../share/delete-link';
import { buttonClass } from '../../ui/button';
import { LocalTime } from '../../ui/time';
import { TopBar } from '../../ui/top-bar';
import { findReceipt, type Receipt } from './receipts';
import { WithdrawButton } from './withdraw-button';

/** What it replaces goes with no load, which a screen reader would otherwise miss. */
const takeFocus = (element: HTMLElement | null) => element?.focus();

const CARD = 'grid grid-cols-1 gap-2 rounded-xl border border-line bg-raised p-4';

function Sent({ receipt, onDone }: { receipt: Receipt; onDone(outcome: string): void }) {
  const { id, owner, size, sentAt, expiresAt } = receipt;
  return (
    <li className={CARD}>
      <div className="mb-1 flex flex-wrap items-center justify-between gap-3">
        <p className="min-w-0 flex-1 basis-48">
          {formatSize(size)}, sent on <LocalTime iso={sentAt} />. Only {owner} can read it
          {expiresAt && (
            <>
              , until <LocalTime iso={expiresAt} />
            </>
          )}
          .
        </p>
        <WithdrawButton receipt={receipt} onDone={onDone} />
      </div>
      <DeleteLink paste={receipt} />
      {!findReceipt(id) && (
        <p className="text-warning">Copy it now: this browser could not store it.</p>
      )}
    </li>
  );
}

/** Null until that is known. */
function useTakesMore(requestId: string): boolean | null {
  const [answer, setAnswer] = useState<boolean | null>(null);
  useEffect(() => {
    fetchJson(`/requests/${requestId}`).then(
      () => setAnswer(true),
      // If the server cannot say, the link's own page will.
      (error: unknown) => setAnswer(!hasCode(error, 'gone', 'not_found')),
    );
  }, [requestId]);
  return answer;
}

interface SentPageProps {
  siteName: string;
  /** All of one link, newest first. */
  receipts: [Receipt, ...Receipt[]];
}

export function SentPage({ siteName, receipts }: SentPageProps) {
  const [{ owner, requestId }] = receipts;
  const [outcomes, setOutcomes] = useState<Record<string, string>>({});
  const takesMore = useTakesMore(requestId);
  const isAllGone = receipts.every(({ id }) => id in outcomes);
  return (
    <>
      <TopBar siteName={siteName} />
      <main className="mx-auto grid w-full max-w-xl grid-cols-1 gap-5 px-5 py-8 wrap-anywhere sm:pt-[9vh]">
        <h1 ref={takeFocus} tabIndex={-1} className="text-xl font-semibold outline-none">
          {isAllGone ? 'Withdrawn' : `Sent to ${owner}`}
        </h1>
        <ul aria-label="What you sent" className="grid grid-cols-1 gap-3">
          {receipts.map((receipt) =>
            receipt.id in outcomes ? (
              <li key={receipt.id} ref={takeFocus} tabIndex={-1} className={`${CARD} outline-none`}>
                {outcomes[receipt.id]}
              </li>
            ) : (
              <Sent
                key={receipt.id}
                receipt={receipt}
                onDone={(outcome) => setOutcomes((now) => ({ ...now, [receipt.id]: outcome }))}
              />
            ),
          )}
        </ul>
        {takesMore && (
          <a href={`/r/${requestId}`} className={buttonClass('primary', 'w-fit')}>
            Send another
          </a>
        )}
        {takesMore === false && (
          <p className="text-muted">To send anything more, ask {owner} for a new request link.</p>
        )}
      </main>
    </>
  );
}
