import type { EditorState, Text } from '@codemirror/state';
import type { EditorView } from '@codemirror/view';
import { useRef, useState } from 'react';
import { flushSync } from 'react-dom';
import type { EditorSettings } from '@/lib/shared/pages/editor-settings';
import { isPastewellError } from '@/lib/shared/errors';
import { type ChangeOptions, type Options, toTitle } from '../options';
import { replaceContents } from '../text/contents';
import type { EncodedText } from '../text/origin';
import { readFile } from './read-file';

type FileOutcome = { tone: 'info' | 'danger'; message: string };

interface OpenSetup {
  view: EditorView | undefined;
  settings: EditorSettings;
  options: Options;
  changeOptions: ChangeOptions;
}

/** A text file replaces the text. Any other is attached, and saved in place of the text. */
export function useOpenFile({ view, settings, options, changeOptions }: OpenSetup) {
  const [outcome, setOutcome] = useState<FileOutcome | null>(null);
  const [attached, setAttached] = useState<File | null>(null);
  const titleFromFile = useRef('');
  const replaced = useRef<{ doc: Text; names: Pick<Options, 'title' | 'syntax'> }>(null);

  function detach(): void {
    // The text cannot take the focus while it is covered.
    flushSync(() => setAttached(null));
    view?.focus();
  }

  function retitle(title: string): void {
    const titleWasTyped = options.title !== '' && options.title !== titleFromFile.current;
    changeOptions({ syntax: '', ...(!titleWasTyped && { title }) });
    titleFromFile.current = title;
  }

  function edit(view: EditorView, text: EncodedText, name: string): void {
    const message = `“${name}” replaced the text. Undo brings it back.`;
    const { doc } = view.state;
    replaced.current = null;
    view.dispatch(replaceContents(view.state, { ...text, fileName: name }));
    setOutcome(doc.length > 0 ? { tone: 'info', message } : null);
    if (doc.length > 0)
      replaced.current = { doc, names: { title: options.title, syntax: options.syntax } };
    detach();
    retitle(name);
  }

  /** The text that a file replaced must not be saved under that file's name. */
  function followUndo({ doc }: EditorState): void {
    if (!replaced.current?.doc.eq(doc)) return;
    changeOptions(replaced.current.names);
    replaced.current = null;
    setOutcome(null);
  }

  function attach(file: File): void {
    setOutcome(null);
    setAttached(file);
    retitle('');
  }

  async function open(files: File[]): Promise<void> {
    if (!view || files.length === 0) return;
    try {
      const read = await readFile(files, settings);
      if (view.state.readOnly) return;
      if (read instanceof File) attach(read);
      else edit(view, read, toTitle(files[0]?.name ?? ''));
    } catch (error) {
      const message = isPastewellError(error)
        ? error.message
        : 'The file could not be opened. Check your connection and try again.';
      setOutcome({ tone: 'danger', message });
    }
  }

  /** Takes a changed copy of the attached file, which may now be small enough to edit. */
  function swap(file: File): void {
    if (file.size > settings.maxBytes) setAttached(file);
    else void open([file]);
  }

  return { outcome, attached, open, swap, detach, followUndo, dismiss: () => setOutcome(null) };
}
