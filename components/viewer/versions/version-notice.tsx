import { History } from 'lucide-react';
import { useEffect, useEffectEvent, useState } from 'react';
import type { PasteMetadata } from '@/lib/shared/api/api-types';
import { useBrowserFact } from '../../browser/use-browser-fact';
import { replaceAddress } from '../../browser/use-hash';
import { Banner } from '../controls/banner';
import { failureMessage } from '../failure-message';
import { useVersionLinks } from './links';

interface VersionNoticeProps {
  paste: PasteMetadata;
  onHistory(): void;
  /** For its maker, once the paste is open. */
  onRestore?(): Promise<void>;
}

/** It is read once, since it is then taken out of the address. */
let firstQuery: string | undefined;

/** Tells a reader who is on an older version, or whose link has led on to the newest. */
export function VersionNotice({ paste, onHistory, onRestore }: VersionNoticeProps) {
  const links = useVersionLinks();
  const [failure, setFailure] = useState<string | null>(null);
  const query = useBrowserFact(() => (firstQuery ??= location.search));
  const wasLedOn = query?.startsWith('?from=') ?? false;

  const followQuery = useEffectEvent(() => {
    const { pathname, search, hash } = location;
    firstQuery ??= search;
    if (search.startsWith('?from=')) replaceAddress(pathname + hash);
    if (search !== '?restore' || !onRestore) return;
    replaceAddress(`${pathname}?pinned${hash}`);
    onRestore().catch((error: unknown) => setFailure(failureMessage(error)));
  });
  const canRestore = onRestore !== undefined;
  useEffect(() => followQuery(), [canRestore]);

  if (!paste.superseded && !wasLedOn) return null;
  return (
    <aside aria-label="Version">
      <Banner tone={paste.superseded ? 'warning' : 'calm'} icon={History}>
        {paste.superseded ? (
          <>
            This is version {paste.revision}, and there is a newer one.{' '}
            <a href={links.newest(paste.id)}>Open the newest version</a>
          </>
        ) : (
          <>
            This paste has been edited since your link was made. This is the newest version.{' '}
            <button type="button" onClick={onHistory}>
              See what changed
            </button>
          </>
        )}
        {failure && <span role="alert"> The editor could not be opened. {failure}</span>}
      </Banner>
    </aside>
  );
}
