import { History } from 'lucide-react';
import { useEffect, useEffectEvent, useState } from 'react';
import type { PasteMetadata } from '@/lib/shared/api/api-types';
import { isPasteId } from '@/lib/shared/paste/paste-id';
import { useHydrated } from '../../browser/use-browser-fact';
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
let firstQuery: URLSearchParams | undefined;

/** Tells a reader who is on an older version, or whose link has led on to the newest. */
export function VersionNotice({ paste, onHistory, onRestore }: VersionNoticeProps) {
  const links = useVersionLinks();
  const [failure, setFailure] = useState<string | null>(null);
  const query = useHydrated() ? (firstQuery ??= new URLSearchParams(location.search)) : null;
  const cameFrom = query?.get('from') ?? '';
  const restore = () => onRestore?.().catch((error: unknown) => setFailure(failureMessage(error)));

  const followQuery = useEffectEvent(() => {
    const { pathname, search, hash } = location;
    if (search.startsWith('?from=')) replaceAddress(pathname + hash);
    if (search !== '?restore' || !onRestore) return;
    replaceAddress(`${pathname}?pinned${hash}`);
    void restore();
  });
  const canRestore = onRestore !== undefined;
  useEffect(() => void (query && followQuery()), [query, canRestore]);

  if (!paste.superseded && !isPasteId(cameFrom)) return null;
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
