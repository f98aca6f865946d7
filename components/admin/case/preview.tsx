import { keepPreviousData, useQuery } from '@tanstack/react-query';
import { useState } from 'react';
import { allowedFor } from '@/lib/shared/paste/audience';
import type { ModeratedPaste, Preview, QueueItem } from '@/lib/shared/api/moderation-types';
import { sendJson } from '../../browser/api';
import { Placeholder, Waiting } from '../../ui/list';
import { useRefresh } from '../../account/use-account';
import { Inert } from '../inert';
import { isLive } from '../paste-facts';
import { LOOK_ONCE, Offer } from './look';
import { Pager } from './pager';
import { Part } from './part';
import { Picture } from './picture';

function obstacleTo({ paste, reports }: QueueItem): string | null {
  if (paste.state === 'burned')
    return 'This burn paste has been read, so its content is gone for good. Only the reports describe it.';
  if (paste.erased) return 'Its bytes have been erased.';
  if (paste.state === 'uploading') return 'Its bytes have not arrived yet.';
  if (!isLive(paste) && paste.takedownReason === null)
    return 'It has ended, so nobody can read it.';
  if (paste.encrypted) {
    return 'It is encrypted, and the server has no key. A reporter may have put one in the details.';
  }
  return !allowedFor(paste).openedByLink && reports.length === 0
    ? 'A private, password or burn paste can be looked at only once it is reported or flagged.'
    : null;
}

export function usePreview(item: QueueItem) {
  const { paste } = item;
  const [asked, setAsked] = useState(false);
  const [part, turnTo] = useState(1);
  const refresh = useRefresh('/admin/pastes');
  const obstacle = obstacleTo(item);
  const { openedByLink, listed } = allowedFor(paste);
  const needsAsking = !openedByLink && !asked;
  const query = useQuery({
    ...LOOK_ONCE,
    queryKey: ['preview', paste.id, part],
    queryFn: () =>
      sendJson<Preview>('POST', `/admin/pastes/${paste.id}/preview`, { part }).finally(
        () => !listed && void refresh(),
      ),
    enabled: obstacle === null && !needsAsking,
    // The buttons that turn the parts stay where they are, and keep the focus.
    placeholderData: keepPreviousData,
  });
  return { query, obstacle, turnTo, ask: needsAsking ? () => setAsked(true) : null };
}

interface PaneProps {
  paste: ModeratedPaste;
  preview: ReturnType<typeof usePreview>;
}

function Contents({ paste, preview: { query, obstacle, turnTo, ask } }: PaneProps) {
  if (obstacle) return <Placeholder>{obstacle}</Placeholder>;
  if (ask) {
    return (
      <Offer action="Look, and record it" onAccept={ask}>
        Its maker protected this paste. Your look is recorded under your name.
        {paste.burn && ' It does not burn the paste.'}
      </Offer>
    );
  }
  if (!query.data) return <Waiting query={query} />;

  const { title, text, part, parts, imageType } = query.data;
  return (
    <>
      {title && !paste.title && (
        <p className="overflow-hidden wrap-anywhere">
          <span className="text-muted">Title:</span> <Inert>{title}</Inert>
        </p>
      )}
      {parts > 1 && <Pager part={part} parts={parts} turnTo={turnTo} />}
      {imageType ? (
        <Picture paste={paste} type={imageType} />
      ) : text === null ? (
        <Placeholder>It is a binary file, which is not shown.</Placeholder>
      ) : (
        <pre
          key={part}
          tabIndex={0}
          aria-busy={query.isPlaceholderData}
          className="max-h-[55dvh] overflow-auto rounded-xl border border-line bg-bar px-4 py-3 font-mono text-[13px] leading-5 wrap-anywhere whitespace-pre-wrap aria-busy:text-muted"
        >
          <Inert>{text}</Inert>
        </pre>
      )}
      {!allowedFor(paste).listed && (
        <p className="text-[13px] text-muted">
          This paste is not public, so your look is recorded under your name.
        </p>
      )}
    </>
  );
}

export function PreviewPane(props: PaneProps) {
  const { query, obstacle } = props.preview;
  const { part, parts = 1 } = (!obstacle && query.data) || {};
  const place = <span role="status">{`Part ${part} of ${parts}`}</span>;
  return (
    <Part title="Preview" aside={parts > 1 && place}>
      <Contents {...props} />
    </Part>
  );
}
