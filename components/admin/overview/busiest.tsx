import type { BusyPaste } from '@/lib/shared/api/moderation-types';
import { formatSize } from '@/lib/shared/units/size';
import { countOf } from '@/lib/shared/units/count';
import { Placeholder } from '../../ui/list';
import { Section } from '../../ui/section';
import { Facts, Tag } from '../../ui/text';
import { PasteName, StateTag } from '../paste-facts';
import { lookUpAddress } from '../paste-id-in';

function Row({ paste, fetches, pageViews, addresses, polled }: BusyPaste) {
  return (
    <li className="grid grid-cols-1 gap-1 px-4 py-3">
      <a
        href={lookUpAddress(paste.id)}
        className="max-w-full justify-self-start truncate font-medium text-accent hover:underline"
      >
        <PasteName paste={paste} />
      </a>
      <Facts>
        {polled && <Tag tone="warning">Polled</Tag>}
        {paste.state !== 'live' && <StateTag paste={paste} />}
        <span>
          {countOf(fetches, 'fetch', 'fetches')} from about{' '}
          {countOf(addresses, 'IP address', 'IP addresses')}
        </span>
        {pageViews > 0 && <span>Includes {countOf(pageViews, 'page view')}</span>}
        <span>{formatSize(paste.size)}</span>
      </Facts>
    </li>
  );
}

export function Busiest({ busiest }: { busiest: BusyPaste[] }) {
  return (
    <Section
      id="busiest"
      title="Most fetched"
      about="Page views and raw reads that reached this server, and not only the CDN, in this hour and the last. A private, members’, password or view-limited paste is listed only after it is reported or flagged. “Polled” marks a small paste that many IP addresses keep fetching, which can mean that it controls a botnet."
    >
      {busiest.length === 0 ? (
        <Placeholder>Nothing has been fetched lately.</Placeholder>
      ) : (
        <ol
          aria-label="Most fetched"
          className="divide-y divide-line rounded-xl border border-line bg-raised"
        >
          {busiest.map((busy) => (
            <Row key={busy.paste.id} {...busy} />
          ))}
        </ol>
      )}
    </Section>
  );
}
