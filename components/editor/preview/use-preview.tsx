import { useState } from 'react';
import { flushSync } from 'react-dom';
import { DETECTION_SAMPLE_CHARACTERS } from '@/lib/shared/languages/detect-language';
import { isNotebook } from '@/lib/shared/languages/notebook';
import { isDocument, richViewOf } from '../../viewer/views';
import type { FileSet } from '../files/use-file-set';
import type { LiveText } from '../text/text-area';
import { Preview } from './preview';

/** The document that readers will see in place of this text, if any. */
function documentOf({ state: { doc } }: LiveText, language: string, name: string) {
  if (doc.length === 0) return null;
  const start = doc.sliceString(0, DETECTION_SAMPLE_CHARACTERS);
  const view = isNotebook(language, name, start) ? 'notebook' : richViewOf(language, true, 'none');
  return isDocument(view) ? view : null;
}

export function usePreview(
  text: LiveText | null,
  language: string,
  title: string,
  set: FileSet,
  mustClose: boolean,
) {
  const document = text && documentOf(text, language, set.current?.name ?? title);
  const [isOpen, setOpen] = useState(false);
  // Were it only hidden, it would open again by itself as someone typed.
  if (isOpen && (!document || mustClose)) setOpen(false);

  function toggle(): void {
    // The text cannot take the focus while it is covered.
    flushSync(() => setOpen(!isOpen));
    if (isOpen) text?.view.focus();
  }

  const cover = isOpen && document && (
    <Preview view={document} doc={text.state.doc} language={language} set={set} onClose={toggle} />
  );
  return { document, isOpen, toggle, cover };
}

export type Previewing = ReturnType<typeof usePreview>;
