import { ArrowDown, ArrowUp, CloudOff, Info } from 'lucide-react';
import { useEffect, useEffectEvent, useState } from 'react';
import { shownName } from '../../ui/file-name';
import type { Several } from '../content';
import type { Action } from '../controls/action';
import { Banner } from '../controls/banner';
import { FileView } from '../file/file-view';
import { focusFindBar } from '../find/find-bar';
import { NOT_FINDING } from '../find/use-find';
import { useExports } from '../use-exports';
import { Viewer, type ViewerProps } from '../viewer';
import { AmongFiles } from './among-files';
import { FileList } from './file-list';
import { resolvePath } from './resolve-path';
import { useCounts } from './use-counts';
import { findFile, useShownFile } from './use-shown-file';

/** A paste of several files: their list, and the view of one of them. */
export function FilesView(props: Omit<ViewerProps, 'content'> & { content: Several }) {
  const { content: several, ...frame } = props;
  const { files } = several;
  const { content, wanted, missing, failure, retry, show, linkTo } = useShownFile(several);
  const [zipFailure, setZipFailure] = useState<string | null>(null);
  const { download } = useExports(frame.paste, several, setZipFailure);
  const find = useState(NOT_FINDING);
  const [{ isOpen, query }] = find;
  const { counts, found } = useCounts(several, isOpen && query.text !== '' ? query : null);
  const [backInto, setBackInto] = useState<string>();

  const at = files.findIndex(({ name }) => name === content.name);
  /** The other files, in the order in which going on from this one meets them. */
  function others(by: 1 | -1) {
    const after = [...files.slice(at + 1), ...files.slice(0, at)];
    return by === 1 ? after : after.reverse();
  }
  const matching = (by: 1 | -1) => others(by).find((file) => counts?.[files.indexOf(file)]);
  const goOn = (by: 1 | -1) => () => others(by).slice(0, 1).forEach(show);

  const among: AmongFiles = {
    find,
    found,
    hasMatchElsewhere: matching(1) !== undefined,
    stepOut(by) {
      const next = matching(by);
      setBackInto(by === -1 ? next?.name : undefined);
      if (next) show(next);
    },
    startsAtEnd: backInto === content.name,
    fileAt: (path) => findFile(several, resolvePath(path, content.name ?? '')),
    linkTo,
  };

  const keepFinding = useEffectEvent(() => isOpen && focusFindBar());
  useEffect(() => void keepFinding(), [content]);

  const actions: Action[] = [
    { label: 'Next file', icon: ArrowDown, key: ']', place: 'menu', does: goOn(1) },
    { label: 'Previous file', icon: ArrowUp, key: '[', place: 'menu', does: goOn(-1) },
    ...frame.actions,
  ];
  const strip = (
    <>
      {frame.strip}
      <aside aria-label="About the files" className="empty:hidden">
        {missing !== undefined && (
          <Banner tone="calm" icon={Info}>
            This paste has no file named “<bdi>{shownName(missing.slice(0, 255))}</bdi>”.
          </Banner>
        )}
        {failure && (
          <Banner tone="danger" icon={CloudOff}>
            “<bdi>{shownName(wanted?.name ?? '')}</bdi>” could not be opened. {failure}{' '}
            <button type="button" onClick={retry}>
              Try again
            </button>
          </Banner>
        )}
        {zipFailure && (
          <Banner tone="danger" icon={CloudOff}>
            {zipFailure}
          </Banner>
        )}
      </aside>
    </>
  );
  const shared = { ...frame, actions, strip };
  return (
    <div className="with-files">
      <AmongFiles value={among}>
        {content.kind === 'text' ? (
          <Viewer key={content.name} {...shared} content={content} />
        ) : (
          <FileView key={content.name} {...shared} content={content} />
        )}
      </AmongFiles>
      <FileList
        files={files}
        shown={content.name}
        loading={failure || wanted?.name === content.name ? undefined : wanted?.name}
        counts={counts}
        linkTo={linkTo}
        downloadAll={download}
      />
    </div>
  );
}
