import type { EditorState, Text } from '@codemirror/state';
import type { EditorView } from '@codemirror/view';
import { useEffect, useRef, useState } from 'react';
import { flushSync } from 'react-dom';
import type { EditorSettings } from '@/lib/shared/pages/editor-settings';
import { isPastewellError, PastewellError } from '@/lib/shared/errors';
import { countOf } from '@/lib/shared/units/count';
import { type ChangeOptions, type Options, toTitle } from '../options';
import { replaceContents } from '../text/contents';
import type { EncodedText } from '../text/origin';
import { type Chosen, listChosen } from './chosen-files';
import { readFile, readFiles } from './read-file';
import type { FileSet } from './use-file-set';

type FileOutcome = { tone: 'info' | 'danger'; message: string };

interface OpenSetup {
  view: EditorView | undefined;
  settings: EditorSettings;
  options: Options;
  changeOptions: ChangeOptions;
  set: FileSet;
  /** An upload cannot be a new version of a paste. */
  mayAttach: boolean;
}

const MOST_NAMED = 5;

function some(names: string[]): string {
  const more = names.length - MOST_NAMED;
  return names.slice(0, MOST_NAMED).join(', ') + (more > 0 ? ` and ${more} more` : '');
}

/**
 * One text file replaces a single text. Any other file is attached, and saved in place of the text.
 * Several files, a folder, and any file for a paste that has several are added.
 */
export function useOpenFile({ view, settings, options, changeOptions, ...setup }: OpenSetup) {
  // Reading takes a while, and the files are added to those that are there by then.
  const set = useRef(setup.set);
  useEffect(() => void (set.current = setup.set));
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

  async function openOne(view: EditorView, file: File): Promise<void> {
    const read = await readFile(file, settings);
    if (view.state.readOnly) return;
    if (!(read instanceof File)) return edit(view, read, toTitle(file.name));
    // A request link takes no uploads, so the file goes with the text.
    if (settings.request) return add(view, await listChosen([read]));
    if (setup.mayAttach) return attach(read);
    const detail = `“${file.name}” is not text, or is too long, so it cannot replace this text.`;
    throw new PastewellError('not_text', detail);
  }

  async function add(view: EditorView, chosen: Awaited<ReturnType<typeof listChosen>>) {
    const { files, refused } = await readFiles(chosen.files, settings);
    if (view.state.readOnly) return;
    const again = files.length > 0 ? set.current.add(files) : [];
    replaced.current = null;
    if (files.length > 0) detach();
    const news = [
      `Added ${countOf(files.length, 'file')}.`,
      again.length > 0 && `Replaced ${some(again)}.`,
      chosen.ignored.length > 0 && `Left out ${some(chosen.ignored)}, as git would.`,
      refused.length > 0 && `Left out ${some(refused)}: sign in to add files that are not text.`,
    ];
    const tone = refused.length > 0 || files.length === 0 ? 'danger' : 'info';
    setOutcome({ tone, message: news.filter(Boolean).join(' ') });
  }

  async function open(chosen: Chosen): Promise<void> {
    if (!view || chosen.length === 0) return;
    try {
      const listed = await listChosen(chosen);
      const [first, second] = listed.files;
      const isOne = first && !second && !listed.hasFolder && !set.current.files;
      await (isOne ? openOne(view, first.file) : add(view, listed));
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
