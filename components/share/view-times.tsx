import { useQuery } from '@tanstack/react-query';
import { useState } from 'react';
import type { Reads } from '@/lib/shared/api/api-types';
import { PastewellError } from '@/lib/shared/errors';
import { times } from '@/lib/shared/units/count';
import { hasCode } from '../browser/api';
import { Waiting } from '../ui/list';
import { LocalTime, TimeAgo } from '../ui/time';
import { fetchReads } from './fetch-reads';

function Times({ reads }: { reads: Reads }) {
  return (
    <ol
      tabIndex={0}
      aria-label="When it was read"
      className="mt-1 max-h-40 list-inside list-decimal overflow-y-auto tabular-nums"
    >
      {reads.items.map(({ at }, view) => (
        <li key={view}>
          <LocalTime iso={at} />
        </li>
      ))}
    </ol>
  );
}

/** The server words its refusal for programs, which can send a delete token. */
function signedOut(error: unknown): never {
  throw hasCode(error, 'forbidden') ? new PastewellError('unauthenticated', 'Sign in.') : error;
}

function OwnTimes({ id, viewsUsed }: { id: string; viewsUsed: number }) {
  const query = useQuery({
    queryKey: ['reads', id, viewsUsed],
    queryFn: () => fetchReads(id, null).catch(signedOut),
    staleTime: Infinity,
  });
  return query.data ? <Times reads={query.data} /> : <Waiting query={query} />;
}

interface ViewTimesProps {
  id: string;
  viewsUsed: number;
  /** Without them, they are fetched as the paste's owner, and only once the list is opened. */
  reads?: Reads;
}

/** When each view of a view-limited paste was used. */
export function ViewTimes({ id, viewsUsed, reads }: ViewTimesProps) {
  const [isOpen, setOpen] = useState(false);
  const last = reads?.items.at(-1);
  return (
    <details
      className="col-span-full mt-1 text-[13px] text-muted"
      onToggle={({ currentTarget }) => setOpen(currentTarget.open)}
    >
      <summary className="max-w-fit cursor-pointer py-0.5 hover:text-ink pointer-coarse:py-3">
        Read {times(viewsUsed)}
        {last && (viewsUsed > 1 ? ', last ' : ', ')}
        {last && <TimeAgo iso={last.at} />}
      </summary>
      {isOpen && (reads ? <Times reads={reads} /> : <OwnTimes id={id} viewsUsed={viewsUsed} />)}
    </details>
  );
}
