import { type ReactNode, useState } from 'react';
import type { OwnRequest } from '@/lib/shared/api/requests';
import { countOf } from '@/lib/shared/units/count';
import { sendJson } from '../../../browser/api';
import { Waiting } from '../../../ui/list';
import { useRefresh } from '../../use-account';
import { NewRequest } from './new-request';
import { RequestRow } from './request-row';
import { isOpen, type RequestsQuery } from './use-requests';

const ROWS = 'divide-y divide-line rounded-xl border border-line bg-raised';

/** Any more would push what has arrived off the screen. */
const SHOWN = 3;

function Folded({ noun, label, rows }: { noun: string; label: string; rows: ReactNode[] }) {
  const [isUnfolded, setUnfolded] = useState(false);
  if (rows.length === 0) return null;
  return (
    <details onToggle={({ currentTarget }) => setUnfolded(currentTarget.open)}>
      <summary className="max-w-fit cursor-pointer py-1 text-muted hover:text-ink pointer-coarse:py-3">
        {countOf(rows.length, noun)}
      </summary>
      {isUnfolded && (
        <ul aria-label={label} className={`mt-2 ${ROWS}`}>
          {rows}
        </ul>
      )}
    </details>
  );
}

interface RequestLinksProps {
  query: RequestsQuery;
  maxPasteBytes: number;
  tell(news: string): void;
}

export function RequestLinks({ query, maxPasteBytes, tell }: RequestLinksProps) {
  const [made, setMade] = useState<OwnRequest | null>(null);
  const refresh = useRefresh('/requests');
  const listed = query.data ?? [];
  // A new link is shown even if the list could not be loaded again.
  const links = made && !listed.some(({ id }) => id === made.id) ? [made, ...listed] : listed;
  const [open, ended] = [links.filter(isOpen), links.filter((link) => !isOpen(link))];

  /** It may have been used up, or closed in another tab, which the news must hold for too. */
  async function close({ id, title }: OwnRequest): Promise<void> {
    await sendJson('DELETE', `/requests/${id}`);
    await refresh();
    tell(`The request link ${title} takes no more pastes.`);
  }

  const row = (link: OwnRequest) => (
    <RequestRow
      key={link.id}
      link={link}
      isNew={link.id === made?.id}
      onClose={() => close(link)}
    />
  );
  return (
    <section aria-labelledby="request-links" className="grid grid-cols-1 gap-3">
      <div className="flex flex-wrap items-center justify-between gap-x-4 gap-y-2">
        <div>
          <h2 id="request-links" className="text-base font-semibold">
            Request links
          </h2>
          <p className="text-muted">
            Whoever has one can send you a private paste, and needs no account.
          </p>
        </div>
        <NewRequest maxPasteBytes={maxPasteBytes} onMade={setMade} />
      </div>
      {!query.isSuccess && <Waiting query={query} />}
      {query.isSuccess && open.length === 0 && (
        <p className="text-muted">You have no open request links.</p>
      )}
      {open.length > 0 && (
        <ul aria-label="Open request links" className={ROWS}>
          {open.slice(0, SHOWN).map(row)}
        </ul>
      )}
      <Folded
        noun="more open link"
        label="More open request links"
        rows={open.slice(SHOWN).map(row)}
      />
      <Folded noun="earlier link" label="Earlier request links" rows={ended.map(row)} />
    </section>
  );
}
