import { useQuery } from '@tanstack/react-query';
import { useState } from 'react';
import type { ModeratedPaste, Preview, QueueItem } from '@/lib/shared/moderation-types';
import { sendJson } from '../../account/kit/call';
import { Placeholder, Waiting } from '../../account/kit/list';
import { useRefresh } from '../../account/use-account';
import { Button } from '../../ui/button';
import { Inert } from '../inert';
import { isLive, isProtected } from '../paste-facts';
import { Part } from './part';

function obstacleTo({ paste, reports }: QueueItem): string | null {
  if (paste.erased) return 'Its bytes have been erased.';
  if (paste.state === 'uploading') return 'Its bytes have not arrived yet.';
  if (!isLive(paste) && paste.takedownReason === null)
    return 'It has ended, so nobody can read it.';
  if (paste.encrypted) {
    return 'It is encrypted, and the server has no key. A reporter may have put one in the details.';
  }
  return isProtected(paste) && reports.length === 0
    ? 'A private, password or burn paste can be looked at only once it is reported or flagged.'
    : null;
}

export function usePreview(item: QueueItem) {
  const { paste } = item;
  const [asked, setAsked] = useState(false);
  const refresh = useRefresh('/admin/pastes');
  const obstacle = obstacleTo(item);
  const needsAsking = isProtected(paste) && !asked;
  // Never fetched again by itself, nor kept: each look that is recorded is one that was asked for.
  const query = useQuery({
    queryKey: ['preview', paste.id],
    queryFn: () =>
      sendJson<Preview>('POST', `/admin/pastes/${paste.id}/preview`).finally(
        () => asked && void refresh(),
      ),
    enabled: obstacle === null && !needsAsking,
    staleTime: Infinity,
    gcTime: 0,
    refetchOnWindowFocus: false,
    refetchOnReconnect: false,
  });
  return { query, obstacle, ask: needsAsking ? () => setAsked(true) : null };
}

interface PaneProps {
  paste: ModeratedPaste;
  preview: ReturnType<typeof usePreview>;
}

function Contents({ paste, preview: { query, obstacle, ask } }: PaneProps) {
  if (obstacle) return <Placeholder>{obstacle}</Placeholder>;
  if (ask) {
    return (
      <div className="grid justify-items-center gap-3 rounded-xl border border-dashed border-line px-5 py-8 text-center">
        <p className="text-balance text-muted">
          Its maker protected this paste. Your look is recorded under your name.
          {paste.burn && ' It does not burn the paste.'}
        </p>
        <Button aria-keyshortcuts="v" onClick={ask}>
          Look, and record it
        </Button>
      </div>
    );
  }
  if (!query.data) return <Waiting query={query} />;

  const { title, text } = query.data;
  return (
    <>
      {title && !paste.title && (
        <p className="overflow-hidden wrap-anywhere">
          <span className="text-muted">Title:</span> <Inert>{title}</Inert>
        </p>
      )}
      {text === null ? (
        <Placeholder>It is a binary file, which is not shown.</Placeholder>
      ) : (
        <pre
          tabIndex={0}
          className="max-h-[55dvh] overflow-auto rounded-xl border border-line bg-bar px-4 py-3 font-mono text-[13px] leading-5 wrap-anywhere whitespace-pre-wrap"
        >
          <Inert>{text}</Inert>
        </pre>
      )}
    </>
  );
}

export function PreviewPane(props: PaneProps) {
  const { query, obstacle } = props.preview;
  return (
    <Part title="Preview" aside={!obstacle && query.data?.truncated && 'Only its start'}>
      <Contents {...props} />
    </Part>
  );
}
