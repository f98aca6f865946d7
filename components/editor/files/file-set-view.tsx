import { ArrowDown, ArrowUp, File, FolderPlus, Trash2 } from 'lucide-react';
import { type ReactNode, useEffect, useRef, useState } from 'react';
import { nameProblem, namesProblem } from '@/lib/shared/files/names';
import { MAX_FILE_NAME_BYTES } from '@/lib/shared/limits';
import { countOf } from '@/lib/shared/units/count';
import { formatSize } from '@/lib/shared/units/size';
import { FileName, shownName } from '../../ui/file-name';
import { IconButton } from '../../viewer/controls/icon-button';
import { Banner, BannerAction } from '../banner';
import { onEnter } from '../on-enter';
import type { Chosen } from './chosen-files';
import { OpenFileButton } from './open-file-button';
import type { FileSet, Removed } from './use-file-set';
import { type EditedFile, isBlank, namesOf, writtenSize } from './written';

export const FILE_NAME_ID = 'file-name';

interface FileSetViewProps {
  set: FileSet;
  busy: boolean;
  onFiles(chosen: Chosen): void;
  /** The text, which must stay mounted as a paste goes from one file to several and back. */
  children: ReactNode;
  /** Gives the focus back to the text. */
  onDone(): void;
}

type SeveralProps = Omit<FileSetViewProps, 'children'> & { files: EditedFile[]; names: string[] };

function FileList({ set, files, names, busy, onFiles }: SeveralProps) {
  const list = useRef<HTMLUListElement>(null);
  const at = files.findIndex((file) => file === set.current);
  useEffect(() => {
    list.current?.children[at]?.scrollIntoView({ block: 'nearest', inline: 'nearest' });
  }, [at]);
  return (
    <nav aria-label="Files" className="file-list shrink-0" inert={busy}>
      <div className="file-list-head max-md:hidden!">
        <h2 className="text-muted">{countOf(files.length, 'file')}</h2>
        <OpenFileButton isFolder icon={FolderPlus} label="Add folder" onFiles={onFiles} />
      </div>
      <ul ref={list}>
        {files.map((file, index) => (
          <li key={file.id}>
            <button
              type="button"
              aria-current={index === at || undefined}
              onClick={() => set.choose(file.id)}
            >
              <FileName name={names[index] ?? ''} />
              <small>{formatSize(writtenSize([file]))}</small>
            </button>
          </li>
        ))}
      </ul>
    </nav>
  );
}

function FileBar({
  set,
  files,
  names,
  busy,
  onDone,
  onRemove,
}: SeveralProps & { onRemove(): void }) {
  const at = files.findIndex((file) => file === set.current);
  const own = nameProblem(names[at] ?? '');
  const problem = own ? `This name ${own}.` : namesProblem(names)?.detail;
  return (
    <div className="shrink-0 border-b border-line px-2 py-1" inert={busy}>
      <div className="flex items-center gap-1 pointer-coarse:gap-0">
        <input
          id={FILE_NAME_ID}
          aria-label="File name"
          aria-invalid={problem !== undefined}
          aria-describedby={`${FILE_NAME_ID}-problem`}
          placeholder={names[at]}
          maxLength={MAX_FILE_NAME_BYTES}
          autoCapitalize="off"
          autoComplete="off"
          spellCheck={false}
          value={set.current?.name ?? ''}
          onChange={({ target }) => set.rename(target.value)}
          onKeyDown={onEnter(onDone)}
          className="mr-auto h-8 w-0 max-w-md flex-1 rounded-md border border-edge bg-page px-2 font-mono text-[13px] placeholder:text-muted focus:outline-offset-0 aria-invalid:outline-danger pointer-coarse:h-11 pointer-coarse:text-base"
        />
        <IconButton
          icon={ArrowUp}
          label="Move up"
          aria-disabled={at === 0}
          onClick={() => set.move(-1)}
        />
        <IconButton
          icon={ArrowDown}
          label="Move down"
          aria-disabled={at === files.length - 1}
          onClick={() => set.move(1)}
        />
        <IconButton icon={Trash2} label="Remove file" showsLabel onClick={onRemove} />
      </div>
      <p id={`${FILE_NAME_ID}-problem`} className="py-1 wrap-anywhere text-danger empty:hidden">
        {problem}
      </p>
    </div>
  );
}

/** Covers the text while the current file is an image or other binary. */
export function NotText({ file }: { file: EditedFile }) {
  return (
    <div className="absolute inset-0 flex flex-col items-center justify-center gap-3 overflow-hidden px-5 text-center font-sans text-base text-muted">
      <File aria-hidden className="size-8" />
      This file ({formatSize(writtenSize([file]))}) is not text, so it is kept as it is.
    </div>
  );
}

/** Around the text: nothing for a single one, and for several files their list and the current one's name. */
export function FileSetView({ children, ...props }: FileSetViewProps) {
  const { set, busy } = props;
  const [removed, setRemoved] = useState<Removed>();
  const several = set.files && { ...props, files: set.files, names: namesOf(set.files) };

  function remove(): void {
    const gone = set.remove();
    setRemoved(gone && !isBlank(gone.file) ? gone : undefined);
    props.onDone();
  }

  function undo(): void {
    if (!removed || busy) return;
    set.putBack(removed);
    setRemoved(undefined);
  }

  return (
    <>
      {removed && (
        <Banner
          tone="info"
          actions={<BannerAction onClick={undo}>Undo</BannerAction>}
          onDismiss={() => setRemoved(undefined)}
        >
          Removed <bdi>{shownName(removed.file.name) || 'a file'}</bdi>.
        </Banner>
      )}
      <div className="flex min-h-0 flex-1 max-md:flex-col">
        {several && <FileList {...several} />}
        <div className="flex min-h-0 min-w-0 flex-1 flex-col">
          {several && <FileBar {...several} onRemove={remove} />}
          {children}
        </div>
      </div>
    </>
  );
}
