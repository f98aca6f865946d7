import { keepPreviousData, useQuery } from '@tanstack/react-query';
import { useState } from 'react';
import { allowedFor } from '@/lib/shared/paste/audience';
import type { Preview, QueueItem } from '@/lib/shared/api/moderation-types';
import { sendJson } from '../../browser/api';
import { Placeholder, Waiting } from '../../ui/list';
import { useRefresh } from '../../account/use-account';
import { isLive } from '../paste-facts';
import { Encrypted } from './encrypted';
import { InertText, InertTitle } from './inert-text';
import { LOOK_ONCE, Offer } from './look';
import { Pager } from './pager';
import { Part } from './part';
import { Picture } from './picture';

function obstacleTo({ paste, reports }: QueueItem): string | null {
  if (paste.state === 'burned')
    return 'This burn paste has been read, so its content is gone for good. Only the reports describe it.';
  if (paste.erased) return 'Its content has been erased.';
  if (paste.state === 'uploading') return 'It is still being uploaded.';
  if (!isLive(paste) && paste.takedownReason === null)
    return `It ${paste.state === 'expired' ? 'has expired' : 'was deleted'}, so nobody can read it.`;
  return !allowedFor(paste).openedByLink && reports.length === 0
    ? 'A private, password or burn paste can be previewed only after it is reported or flagged.'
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
    enabled: obstacle === null && !needsAsking && !paste.encrypted,
    // The buttons that turn the parts stay where they are, and keep the focus.
    placeholderData: keepPreviousData,
  });
  return { query, obstacle, turnTo, ask: needsAsking ? () => setAsked(true) : null };
}

interface PaneProps {
  item: QueueItem;
  preview: ReturnType<typeof usePreview>;
}

function Contents({ item, preview: { query, obstacle, turnTo, ask } }: PaneProps) {
  const { paste } = item;
  if (obstacle) return <Placeholder>{obstacle}</Placeholder>;
  if (paste.encrypted) return <Encrypted item={item} />;
  if (ask) {
    return (
      <Offer action="Show the preview" onAccept={ask}>
        Its author protected this paste. Your preview is recorded under your name.
        {paste.burn && ' It does not use up the paste.'}
      </Offer>
    );
  }
  if (!query.data) return <Waiting query={query} />;

  const { title, text, part, parts, imageType } = query.data;
  return (
    <>
      {title && !paste.title && <InertTitle>{title}</InertTitle>}
      {parts > 1 && <Pager part={part} parts={parts} turnTo={turnTo} />}
      {imageType ? (
        <Picture paste={paste} type={imageType} />
      ) : text === null ? (
        <Placeholder>It is a binary file, which is not shown.</Placeholder>
      ) : (
        <InertText key={part} isBusy={query.isPlaceholderData}>
          {text}
        </InertText>
      )}
      {!allowedFor(paste).listed && (
        <p className="text-[13px] text-muted">
          This paste is not public, so your preview is recorded under your name.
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
