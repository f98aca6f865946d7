import type { Text } from '@codemirror/state';
import { type MouseEvent, useCallback, useEffect, useRef } from 'react';
import { useWork } from '../../viewer/use-work';
import type { DocumentView } from '../../viewer/views';
import { Banner, BannerAction } from '../banner';
import type { FileSet } from '../files/use-file-set';

interface PreviewProps {
  view: DocumentView;
  doc: Text;
  language: string;
  set: FileSet;
  onClose(): void;
}

/** Following a link in this tab would leave the editor. */
function openLinkApart({ target }: MouseEvent): void {
  const link = (target as Element).closest('a');
  if (link && !link.getAttribute('href')?.startsWith('#')) link.target = '_blank';
}

/** Covers the text, which stays as it is underneath, with its cursor and history. */
export function Preview({ view, doc, language, set, onClose }: PreviewProps) {
  const make = useCallback(async () => {
    const [{ makeDocument }, { OtherFiles }] = await Promise.all([
      import('../../viewer/documents'),
      import('./other-files'),
    ]);
    return { OtherFiles, document: await makeDocument(view, doc.toString(), language) };
  }, [view, doc, language]);
  const { value, failure, retry } = useWork(make);

  const cover = useRef<HTMLElement>(null);
  useEffect(() => {
    // The arrow keys then scroll it. A field that is being typed in keeps the focus.
    if (document.activeElement instanceof HTMLInputElement) return;
    cover.current?.querySelector<HTMLElement>('.reader')?.focus({ preventScroll: true });
  }, [value]);

  return (
    <section
      ref={cover}
      aria-label="Preview"
      aria-busy={!value && !failure}
      className="absolute inset-0 flex flex-col font-sans text-sm"
      onClick={openLinkApart}
      onKeyDown={({ key, defaultPrevented }) => key === 'Escape' && !defaultPrevented && onClose()}
    >
      {failure ? (
        <Banner tone="info" actions={<BannerAction onClick={retry}>Try again</BannerAction>}>
          There is no preview. {failure}
        </Banner>
      ) : value ? (
        <value.OtherFiles set={set}>{value.document}</value.OtherFiles>
      ) : (
        <p role="status" className="p-5 text-muted">
          Preparing the preview…
        </p>
      )}
    </section>
  );
}
