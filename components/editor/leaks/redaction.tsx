import type { EditorView } from '@codemirror/view';
import { useState } from 'react';
import { flushSync } from 'react-dom';
import { Banner } from '../banner';
import type { FileSet } from '../files/use-file-set';
import { isText, namesOf } from '../files/written';
import type { SaveStatus } from '../save/use-save';
import { rewriteText } from '../text/contents';
import type { Leak, Leaks, NamedText } from './check-for-leaks';
import { LeakDialog, type LeakDialogProps } from './leak-dialog';

interface LeakWarningProps extends Omit<LeakDialogProps, 'leaks' | 'onShow' | 'onRedact'> {
  status: SaveStatus;
  view: EditorView;
  set: FileSet;
  onFile(redacted: File): void;
}

/** Asks what to do with the credentials that stopped a save, and tells of a redaction. */
export function LeakWarning({ status, view, set, onFile, ...props }: LeakWarningProps) {
  const [news, setNews] = useState<string | null>(null);
  if (news && status.phase !== 'idle') setNews(null);
  if (status.phase !== 'warned') {
    return (
      news && (
        <Banner tone="info" onDismiss={() => setNews(null)}>
          {news}
        </Banner>
      )
    );
  }
  const { leaks } = status;

  /** Nothing outside an open dialog can take the focus. */
  function backToText(): void {
    flushSync(props.onClose);
    view.focus();
  }

  const files = set.files ?? [];
  const names = namesOf(files);

  function show({ file, range }: Leak): void {
    const id = files[names.indexOf(file ?? '')]?.id;
    if (id) set.choose(id);
    backToText();
    view.dispatch({ selection: range, scrollIntoView: true });
  }

  function redactFiles(redacted: NamedText[]): void {
    const changed = files.map((file, at) => {
      const { text } = redacted.find(({ name }) => name === names[at]) ?? {};
      const { body } = file;
      if (text === undefined || !isText(body)) return file;
      return { ...file, body: body.update(rewriteText(body, text, 0)).state };
    });
    set.replace(changed, changed[names.indexOf(redacted[0]?.name ?? '')]);
  }

  function redact(redacted: NonNullable<Leaks['redacted']>): void {
    backToText();
    if (redacted instanceof File) {
      onFile(redacted);
      setNews('Redacted. Save will upload a redacted copy, and your own file is unchanged.');
    } else {
      if (Array.isArray(redacted)) redactFiles(redacted);
      else view.dispatch(rewriteText(view.state, redacted, leaks.found[0]?.range?.anchor ?? 0));
      setNews('Redacted. Not every secret can be spotted, so look it over and then save.');
    }
  }

  return <LeakDialog {...props} leaks={leaks} onShow={show} onRedact={redact} />;
}
