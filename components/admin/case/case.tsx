import type { ReactNode } from 'react';
import type { ModeratedPaste, Preview, QueueItem } from '@/lib/shared/api/moderation-types';
import { isPastewellError } from '@/lib/shared/errors';
import { countOf } from '@/lib/shared/units/count';
import { formatSize } from '@/lib/shared/units/size';
import { Facts, Tag } from '../../ui/text';
import { useRefresh } from '../../account/use-account';
import { When } from '../../ui/time';
import { Inert } from '../inert';
import { AudienceTags, isActive, PasteName, StateTag } from '../paste-facts';
import { PreviewPane, usePreview } from './preview';
import { Reports } from './reports';
import { Dismiss, Erase, type Hash, type Ruling, Restore, TakeDown } from './rulings';
import { BanAuthor, BlockHash } from './sanctions';
import { useVersions, Versions } from './versions';

function Ending({ paste }: { paste: ModeratedPaste }) {
  if (paste.erased) return <Tag tone="warning">Erased</Tag>;
  if (isActive(paste)) return <When label="Expires" iso={paste.expiresAt} />;
  return <When label="To be erased" iso={paste.eraseAt} />;
}

/** Of several files it is the one on screen: their ZIP's changes with any name, and others may be harmless. */
function hashToBlock(paste: ModeratedPaste, shown: Preview | undefined): Hash | null {
  const file = shown?.files?.[shown.file - 1];
  if (paste.fileCount !== null && !file?.size) return null;
  const sha256 = shown?.sha256 ?? paste.sha256;
  return sha256 === null ? null : { sha256, fileName: file?.name };
}

interface CaseProps {
  item: QueueItem;
  tell(news: string): void;
  children: ReactNode;
}

/** One paste: what is known of it, what was said of it, its text, and what can be done. */
export function Case({ item, tell, children }: CaseProps) {
  const { paste, openReports } = item;
  const series = useVersions(paste);
  const versions = series.data?.items ?? [];
  const others = versions.map((version) => version.paste).filter(({ id }) => id !== paste.id);
  const isReported = item.reports.length > 0 || versions.some(({ reported }) => reported);
  const preview = usePreview(item, isReported);
  const refresh = useRefresh('/admin/queue', '/admin/pastes');
  const hash = hashToBlock(paste, preview.query.data);
  const ruling: Ruling = {
    paste,
    others,
    async carryOut(call, news) {
      await call.catch((error: unknown) => {
        // Refused because this page was out of date.
        if (isPastewellError(error) && error.facts.field === 'seen') void refresh();
        throw error;
      });
      await refresh();
      tell(news);
    },
  };

  return (
    <article aria-labelledby="case-title" className="grid min-w-0 grid-cols-1 gap-5">
      <div className="grid grid-cols-1 gap-2">
        <h2 id="case-title" className="overflow-hidden text-base font-semibold wrap-anywhere">
          <PasteName paste={paste} />
        </h2>
        <Facts>
          <StateTag paste={paste} />
          <AudienceTags paste={paste} />
          {paste.title && <span className="font-mono">{paste.id}</span>}
          {paste.revision !== null && <span>Version {paste.revision}</span>}
          {paste.fileCount !== null && <span>{countOf(paste.fileCount, 'file')}</span>}
          {!paste.erased && <span>{formatSize(paste.size)}</span>}
          <When label={paste.owner ? `By ${paste.owner},` : 'Anonymous,'} iso={paste.createdAt} />
          <Ending paste={paste} />
        </Facts>
        {paste.takedownReason !== null && (
          <p className="wrap-anywhere">
            <span className="text-muted">Reason given:</span> <Inert>{paste.takedownReason}</Inert>
          </p>
        )}
      </div>
      <div role="group" aria-label="Actions" className="flex flex-wrap gap-2 empty:hidden">
        {(isActive(paste) || paste.restorable) && <TakeDown {...ruling} hash={hash} />}
        {others.some(isActive) && <TakeDown allVersions {...ruling} hash={hash} />}
        {openReports > 0 && <Dismiss {...ruling} item={item} />}
        {paste.restorable && <Restore {...ruling} />}
        {!isActive(paste) && !paste.erased && <Erase {...ruling} />}
        {hash && <BlockHash {...ruling} hash={hash} />}
        {(paste.owner || paste.addressKnown) && <BanAuthor {...ruling} />}
      </div>
      <Reports item={item} preview={preview} />
      <PreviewPane item={item} preview={preview} />
      {paste.revision !== null && <Versions id={paste.id} query={series} />}
      {children}
    </article>
  );
}
