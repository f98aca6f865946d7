import { FolderArchive } from 'lucide-react';
import { useEffect, useRef } from 'react';
import { countOf, formatCount } from '@/lib/shared/units/count';
import { formatSize } from '@/lib/shared/units/size';
import { FileName } from '../../ui/file-name';
import type { ListedFile } from '../content';
import { type Action, ActionButton } from '../controls/action';
import type { AmongFiles } from './among-files';

interface FileListProps {
  files: ListedFile[];
  shown: string | undefined;
  /** The one that is on its way. */
  loading: string | undefined;
  /** The matches in each file, during a search. */
  counts: number[] | null;
  linkTo: AmongFiles['linkTo'];
  downloadAll: Action['does'];
}

export function FileList({ files, shown, loading, counts, linkTo, downloadAll }: FileListProps) {
  const list = useRef<HTMLUListElement>(null);
  useEffect(() => {
    const current = list.current?.querySelector('[aria-current]');
    current?.scrollIntoView({ block: 'nearest', inline: 'nearest' });
  }, [shown]);

  const zip: Action = {
    label: 'Download ZIP',
    icon: FolderArchive,
    place: 'wide',
    does: downloadAll,
  };
  return (
    <nav aria-label="Files" className="file-list">
      <div className="file-list-head">
        <h2 className="text-muted max-md:sr-only">{countOf(files.length, 'file')}</h2>
        <ActionButton action={zip} className="" />
      </div>
      <ul ref={list}>
        {files.map((file, at) => (
          <li key={file.name}>
            <a {...linkTo(file)} aria-current={file.name === shown ? 'page' : undefined}>
              <FileName name={file.name} />
              {counts?.[at] ? (
                <mark>
                  {formatCount(counts[at])}
                  <span className="sr-only"> found</span>
                </mark>
              ) : (
                <small>{file.name === loading ? 'Loading…' : formatSize(file.size)}</small>
              )}
            </a>
          </li>
        ))}
      </ul>
    </nav>
  );
}
