import type { EditorView } from '@codemirror/view';
import { useRef, useState } from 'react';
import { isPastewellError } from '@/lib/shared/errors';
import { type ChangeOptions, type Options, toTitle } from '../options';
import { replaceContents } from '../text/contents';
import { readTextFile } from './read-text-file';

export type FileOutcome = { kind: 'refused' | 'replaced'; message: string };

interface OpenSetup {
  view: EditorView | undefined;
  maxBytes: number;
  options: Options;
  changeOptions: ChangeOptions;
}

export function useOpenFile({ view, maxBytes, options, changeOptions }: OpenSetup) {
  const [outcome, setOutcome] = useState<FileOutcome | null>(null);
  const titleFromFile = useRef('');

  async function open(files: File[]): Promise<void> {
    if (!view || files.length === 0) return;
    try {
      const text = await readTextFile(files, maxBytes);
      if (view.state.readOnly) return;
      const name = toTitle(files[0]?.name ?? '');
      const message = `“${name}” replaced the text. Undo brings it back.`;
      setOutcome(view.state.doc.length > 0 ? { kind: 'replaced', message } : null);
      view.dispatch(replaceContents(view.state, text));
      view.focus();

      const titleWasTyped = options.title !== '' && options.title !== titleFromFile.current;
      changeOptions({ syntax: '', ...(!titleWasTyped && { title: name }) });
      titleFromFile.current = name;
    } catch (error) {
      const message = isPastewellError(error)
        ? error.message
        : 'The file could not be opened. Check your connection and try again.';
      setOutcome({ kind: 'refused', message });
    }
  }

  return { outcome, open, dismiss: () => setOutcome(null) };
}
