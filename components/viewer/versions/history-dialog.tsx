import { useCallback, useState } from 'react';
import type { PasteMetadata, VersionList } from '@/lib/shared/api/api-types';
import { countOf } from '@/lib/shared/units/count';
import { formatSize } from '@/lib/shared/units/size';
import { fetchJson, hasCode, passwordHeaders, tokenHeaders } from '../../browser/api';
import { tokenOf } from '../../browser/my-pastes';
import { Button, buttonClass } from '../../ui/button';
import { Dialog } from '../../ui/dialog';
import { Facts, Tag, TextLink } from '../../ui/text';
import { TimeAgo } from '../../ui/time';
import { isSingleFile } from '../sealed/open-sealed';
import { useWork } from '../use-work';
import { useVersionLinks } from './links';

interface HistoryProps {
  paste: PasteMetadata;
  password: string | null;
  isMine: boolean;
}

function CompareTwo({ versions }: { versions: PasteMetadata[] }) {
  const links = useVersionLinks();
  const [pair, setPair] = useState([versions.at(-1)?.id ?? '', versions[0]?.id ?? '']);
  const [before = '', after = ''] = pair;
  return (
    <div className="mt-4 flex flex-wrap items-center gap-2">
      {['From', 'To'].map((label, side) => (
        <label key={label} className="flex items-center gap-1.5">
          {label}
          <select
            value={pair[side]}
            onChange={({ target }) => setPair(pair.with(side, target.value))}
            className="h-8 rounded-md border border-edge bg-page px-1 pointer-coarse:h-11"
          >
            {versions.map(({ id, revision }) => (
              <option key={id} value={id}>
                Version {revision}
              </option>
            ))}
          </select>
        </label>
      ))}
      <a href={links.compare(before, after)} className={buttonClass('primary', 'ml-auto')}>
        Compare
      </a>
    </div>
  );
}

/** `versions` has the newest first. */
function Versions({ paste, isMine, versions }: HistoryProps & { versions: PasteMetadata[] }) {
  const links = useVersionLinks();
  return (
    <>
      <ol aria-label="Versions" className="max-h-[50dvh] divide-y divide-line overflow-y-auto">
        {versions.map((version, at) => {
          const { id, revision, title, createdAt, size, files } = version;
          const earlier = versions[at + 1];
          return (
            <li key={id} className="flex items-center gap-1 py-2 pl-0.5">
              <div className="mr-auto min-w-0">
                <TextLink href={links.pinned(id)}>Version {revision}</TextLink>
                {title && <bdi className="block truncate">{title}</bdi>}
                <Facts>
                  {at === 0 && <Tag tone="accent">Newest</Tag>}
                  {id === paste.id && <Tag>Open now</Tag>}
                  <TimeAgo iso={createdAt} />
                  <span>{files ? countOf(files.length, 'file') : formatSize(size ?? 0)}</span>
                </Facts>
              </div>
              {earlier && (
                <a href={links.compare(earlier.id, id)} className={buttonClass('quiet')}>
                  Changes<span className="sr-only"> in version {revision}</span>
                </a>
              )}
              {isMine && at > 0 && (version.encrypted || !isSingleFile(version)) && (
                <a href={links.restore(id)} className={buttonClass('quiet')}>
                  Restore<span className="sr-only"> version {revision}</span>
                </a>
              )}
            </li>
          );
        })}
      </ol>
      {versions.length > 2 && <CompareTwo versions={versions} />}
    </>
  );
}

export function HistoryDialog({ onClose, ...props }: HistoryProps & { onClose(): void }) {
  const { paste, password } = props;
  const list = useCallback(async () => {
    const headers = { ...passwordHeaders(password), ...tokenHeaders(tokenOf(paste) ?? null) };
    const { items } = await fetchJson<VersionList>(`/pastes/${paste.id}/versions`, {
      headers,
    }).catch((error: unknown) => {
      if (!hasCode(error, 'password_required')) throw error;
      throw new Error('Open the paste with its password first.');
    });
    return items.toReversed();
  }, [paste, password]);
  const { value: versions, failure, retry } = useWork(list);
  return (
    <Dialog title="History" onClose={onClose}>
      {versions && <Versions {...props} versions={versions} />}
      {!versions && !failure && <p className="text-muted">Loading…</p>}
      {failure && (
        <div className="grid justify-items-start gap-3">
          <p role="alert" className="text-danger">
            {failure}
          </p>
          <Button onClick={retry}>Try again</Button>
        </div>
      )}
    </Dialog>
  );
}
