import type { EditorView } from '@codemirror/view';
import { useEffect, useState } from 'react';
import { flushSync } from 'react-dom';
import { Banner, BannerAction } from '../banner';
import type { FileSet } from '../files/use-file-set';
import { namesOf } from '../files/written';
import { type SaveWords, saveWords } from '../save/save-words';
import type { SaveStatus } from '../save/use-save';
import { type Applied, applyRedaction, isAsApplied, undoRedaction } from './apply-redaction';
import type { Leak, Redacted } from './check-for-leaks';
import { LeakDialog, type LeakDialogProps } from './leak-dialog';

interface RedactionProps extends Omit<LeakDialogProps, 'leaks' | 'onShow' | 'onRedact'> {
  status: SaveStatus;
  view: EditorView;
  set: FileSet;
  attached: File | null;
  /** Its author has asked to see what can be masked. */
  isMasking: boolean;
  onMaskingDone(): void;
  onFile(redacted: File): void;
}

interface News {
  tone: 'info' | 'danger';
  message: string;
  applied?: Applied;
}

const NOT_LOADED = 'Masking could not be loaded. Check your connection and try again.';
const OF_A_FILE = 'Redacted. Save will upload a redacted copy, and your own file is unchanged.';
const ofAText = ({ verb }: SaveWords) =>
  `Redacted. Not everything can be spotted, so look it over and then ${verb}.`;

/** Asks what to do with the credentials that stopped a save, or what to mask, and tells of the result. */
export function Redaction(props: RedactionProps) {
  const { status, view, set, attached, isMasking, onMaskingDone, onFile, ...ofDialog } = props;
  const [news, setNews] = useState<News | null>(null);
  if (news && status.phase !== 'idle') setNews(null);

  // Not React's `lazy`, whose failure would take the editor and its text with it.
  const [loaded, setLoaded] = useState<typeof import('./mask-dialog') | null>(null);
  useEffect(() => {
    if (!isMasking || loaded) return;
    import('./mask-dialog').then(setLoaded, () => {
      setNews({ tone: 'danger', message: NOT_LOADED });
      onMaskingDone();
    });
  }, [isMasking, loaded, onMaskingDone]);

  /** Nothing outside an open dialog can take the focus. */
  function backToText(): void {
    flushSync(isMasking ? onMaskingDone : ofDialog.onClose);
    view.focus();
  }

  function show({ file, range }: Leak): void {
    const files = set.files ?? [];
    const id = files[namesOf(files).indexOf(file ?? '')]?.id;
    if (id) set.choose(id);
    backToText();
    view.dispatch({ selection: range, scrollIntoView: true });
  }

  function redact(redacted: Redacted, firstLine = 1): void {
    backToText();
    if (redacted instanceof File) {
      onFile(redacted);
      setNews({ tone: 'info', message: OF_A_FILE });
    } else {
      const applied = applyRedaction(view, set, redacted, firstLine);
      setNews({ tone: 'info', message: ofAText(saveWords(props)), applied });
    }
  }

  function undo(applied: Applied): void {
    undoRedaction(view, set, applied);
    setNews(null);
    view.focus();
  }

  if (status.phase === 'warned') {
    const { leaks } = status;
    const onRedact = (redacted: Redacted) => redact(redacted, leaks.found[0]?.line);
    return <LeakDialog {...ofDialog} leaks={leaks} onShow={show} onRedact={onRedact} />;
  }
  if (isMasking && loaded) {
    const work = attached ?? set.files ?? view.state;
    return <loaded.MaskDialog work={work} onMask={redact} onClose={onMaskingDone} />;
  }
  if (!news) return null;
  const { tone, message, applied } = news;
  const mayUndo = applied && isAsApplied(view, set, applied);
  return (
    <Banner
      tone={tone}
      actions={mayUndo && <BannerAction onClick={() => undo(applied)}>Undo</BannerAction>}
      onDismiss={() => setNews(null)}
    >
      {message}
    </Banner>
  );
}
