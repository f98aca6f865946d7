'use client';

import { useQuery } from '@tanstack/react-query';
import { Link2Off, Trash2 } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { type Deletable, parseDeleteLink } from '@/lib/shared/paste/delete-link';
import { nullIf } from '../browser/api';
import { QueryProvider } from '../browser/query-provider';
import { useBrowserFact } from '../browser/use-browser-fact';
import { useHash } from '../browser/use-hash';
import { Waiting } from '../ui/list';
import { Notice } from '../ui/notice';
import { ProblemNotice } from '../ui/problem-notice';
import { TopBar } from '../ui/top-bar';
import { DeleteButton } from './delete-button';
import type { Deletion } from './delete-paste';
import { ListedPaste } from './listed-paste';
import { lookUp } from './look-up';

function Framed({ siteName, children }: { siteName: string; children: ReactNode }) {
  return (
    <>
      <TopBar siteName={siteName} />
      <Notice icon={<Trash2 />} title="Delete a paste">
        {children}
      </Notice>
    </>
  );
}

/** A delete token does not open what was sent through a request link, or a site for members. */
const UNREADABLE = nullIf('forbidden', 'unauthenticated');

/** Opening the link deletes nothing, since a mail scanner or a chat's preview may open it too. */
function Offer({ siteName, paste }: { siteName: string; paste: Deletable }) {
  const [deletion, setDeletion] = useState<Deletion | null>(null);
  const query = useQuery({
    queryKey: ['paste', paste.id],
    queryFn: () => lookUp(paste).catch(UNREADABLE),
  });
  const found = deletion ?? query.data;
  if (found && 'detail' in found) return <ProblemNotice siteName={siteName} problem={found} />;
  return (
    <Framed siteName={siteName}>
      {found !== undefined ? (
        <>
          {found ? (
            <div className="flex w-full rounded-xl border border-line bg-raised p-4 text-left">
              <ListedPaste paste={found} />
            </div>
          ) : (
            <p className="text-base text-balance text-muted">
              This link cannot show you the paste, but you can delete it. If you sent it through a
              request link, that withdraws it.
            </p>
          )}
          <DeleteButton paste={paste} name="this paste" variant="danger" onDeleted={setDeletion} />
        </>
      ) : (
        <Waiting query={query} />
      )}
    </Framed>
  );
}

/** The page that a delete link opens. */
export function DeletePage({ siteName }: { siteName: string }) {
  const hash = useHash();
  const paste = parseDeleteLink(hash);
  if (!useBrowserFact(() => true)) {
    return (
      <Framed siteName={siteName}>
        <p className="hidden text-muted noscript:block">A delete link needs JavaScript.</p>
      </Framed>
    );
  }
  if (!paste) {
    return (
      <>
        <TopBar siteName={siteName} />
        <Notice icon={<Link2Off />} title="This delete link is incomplete">
          <p className="text-muted">Copy all of it, including the part after #.</p>
        </Notice>
      </>
    );
  }
  return (
    <QueryProvider>
      <Offer key={hash} siteName={siteName} paste={paste} />
    </QueryProvider>
  );
}
