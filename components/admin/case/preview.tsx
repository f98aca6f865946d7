import { keepPreviousData, useQuery } from '@tanstack/react-query';
import { useState } from 'react';
import { allowedFor } from '@/lib/shared/paste/audience';
import type { Preview, QueueItem } from '@/lib/shared/api/moderation-types';
import { sendJson } from '../../browser/api';
import { Placeholder, Waiting } from '../../ui/list';
import { useRefresh } from '../../account/use-account';
import { isActive } from '../paste-facts';
import { Encrypted } from './encrypted';
import { FileChoice } from './file-choice';
import { InertText, InertTitle } from './inert-text';
import { LOOK_ONCE, Offer } from './look';
import { Pager } from './pager';
import { Part } from './part';
import { StoredPicture } from './picture';

function obstacleTo({ paste }: QueueItem, isReported: boolean): string | null {
  if (paste.state === 'burned')
    return 'This paste has used up its views, so its content is gone for good. Only the reports describe it.';
  if (paste.erased) return 'Its content has been erased.';
  if (paste.state === 'uploading') return 'It is still being uploaded.';
  if (!isActive(paste) && paste.takedownReason === null)
    return `It ${paste.state === 'expired' ? 'has expired' : 'was deleted'}, so nobody can read it.`;
  return !allowedFor(paste).openedByLink && !isReported
    ? 'A private, members’, password or view-limited paste can be previewed only after it is reported or flagged.'
    : null;
}

const flaggedIn = ({ reports }: QueueItem) => reports.flatMap(({ files }) => files);

/** `isReported` is true if any of its versions is. */
export function usePreview(item: QueueItem, isReported: boolean) {
  const { paste } = item;
  const [asked, setAsked] = useState(false);
  const [place, setPlace] = useState({ file: flaggedIn(item)[0] ?? 1, part: 1 });
  const refresh = useRefresh('/admin/pastes');
  const obstacle = obstacleTo(item, isReported);
  const { openedByLink, listed } = allowedFor(paste);
  const needsAsking = !openedByLink && !asked;
  const query = useQuery({
    ...LOOK_ONCE,
    queryKey: ['preview', paste.id, place],
    queryFn: () =>
      sendJson<Preview>('POST', `/admin/pastes/${paste.id}/preview`, place).finally(
        () => !listed && void refresh(),
      ),
    enabled: obstacle === null && !needsAsking && !paste.encrypted,
    // The buttons that turn the parts stay where they are, and keep the focus.
    placeholderData: keepPreviousData,
  });
  return {
    query,
    obstacle,
    place,
    turnTo: (part: number) => setPlace({ ...place, part }),
    chooseFile: (file: number) => setPlace({ file, part: 1 }),
    ask: needsAsking ? () => setAsked(true) : null,
  };
}

export type Previewing = ReturnType<typeof usePreview>;

interface PaneProps {
  item: QueueItem;
  preview: Previewing;
}

function Contents({ item, preview }: PaneProps) {
  const { query, obstacle, place, turnTo, chooseFile, ask } = preview;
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

  const { title, files, file, text, part, parts, imageType } = query.data;
  return (
    <>
      {title && !paste.title && <InertTitle>{title}</InertTitle>}
      {files && (
        <FileChoice files={files} file={place.file} flagged={flaggedIn(item)} choose={chooseFile} />
      )}
      {parts > 1 && <Pager part={part} parts={parts} turnTo={turnTo} />}
      {imageType ? (
        <StoredPicture key={file} paste={paste} file={file} type={imageType} />
      ) : text === null ? (
        <Placeholder>It is a binary file, which is not shown.</Placeholder>
      ) : (
        <InertText key={`${file} ${part}`} isBusy={query.isPlaceholderData}>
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
