import type { EditorState } from '@codemirror/state';
import { useMemo, useState } from 'react';
import { flushSync } from 'react-dom';
import { PastewellError } from '@/lib/shared/errors';
import { languageOfFileName } from '@/lib/shared/languages/languages';
import { MAX_FILES } from '@/lib/shared/limits';
import { type ChangeOptions, type Options, toTitle } from '../options';
import { randomId } from '../random-id';
import { createState } from '../text/create-view';
import { originField } from '../text/origin';
import type { LiveText } from '../text/text-area';
import { addFiles } from './add-files';
import { type EditedFile, isText, type NewFile } from './written';

export interface FileSetStart {
  files: EditedFile[];
  currentId: string;
}

interface FileSetSetup {
  start: FileSetStart | null;
  text: LiveText | null;
  setText(text: LiveText): void;
  options: Options;
  changeOptions: ChangeOptions;
}

/** A file that was taken out, with what Undo needs. */
export interface Removed {
  file: EditedFile;
  at: number;
  /** Of the first of the others. Left by itself, it is a single text, which has no name. */
  otherName: string | undefined;
}

const blankFile = (): EditedFile => ({
  id: randomId(),
  name: '',
  syntax: '',
  body: createState(undefined),
});

/**
 * The files of a paste, of which the editor shows one. That one's text is the view's and its
 * language is the option's, just as for a single text, so `files` is null until there is a second.
 */
export function useFileSet({ start, text, setText, options, changeOptions }: FileSetSetup) {
  const [set, setSet] = useState(start);
  const { view, state } = text ?? {};
  const { syntax, title } = options;

  const files = useMemo(() => {
    const live = (file: EditedFile) =>
      file.id === set?.currentId && state && isText(file.body)
        ? { ...file, body: state, syntax }
        : file;
    return set && set.files.map(live);
  }, [set, state, syntax]);
  const current = files?.find(({ id }) => id === set?.currentId);

  /** With the view's state as it is now, which also has the cursor. */
  const latest = () =>
    (files ?? []).map((file) =>
      file === current && view && isText(file.body) ? { ...file, body: view.state } : file,
    );

  function showText(body: EditorState, language: string): void {
    if (!view) return;
    view.setState(body);
    view.dispatch({ scrollIntoView: true });
    setText({ view, state: view.state });
    changeOptions({ syntax: language });
  }

  /** One text is an ordinary paste again, titled by its name. */
  function replace(all: EditedFile[], shown = all[0] ?? blankFile()): void {
    const isSingle = all.length <= 1 && isText(shown.body);
    // A text cannot take the focus while a file that is not text covers it.
    flushSync(() => {
      showText(isText(shown.body) ? shown.body : createState(undefined), shown.syntax);
      setSet(isSingle ? null : { files: all, currentId: shown.id });
      if (isSingle && title === '') changeOptions({ title: toTitle(shown.name) });
    });
  }

  /** The single text becomes the first file. A title that is a file's name becomes its name. */
  function asFiles(knownName?: string): EditedFile[] {
    if (files || !view) return latest();
    const fromFile = view.state.field(originField)?.fileName;
    const isNamed = title === fromFile || (!/\s/.test(title) && languageOfFileName(title) !== null);
    const name = knownName ?? (isNamed ? title : (fromFile ?? ''));
    return [{ id: randomId(), name, syntax, body: view.state }];
  }

  /** Shows `all`, which were made from `before`. A title that has become a name is cleared. */
  function grow(before: EditedFile[], all: EditedFile[], shown: EditedFile | undefined): void {
    if (!files && all.length > 1 && toTitle(before[0]?.name ?? '') === title)
      changeOptions({ title: '' });
    replace(all, shown);
  }

  /** Returns the names of the files that were replaced. */
  function add(incoming: NewFile[]): string[] {
    const before = files || view?.state.doc.length ? asFiles() : [];
    const { files: all, added, replaced } = addFiles(before, incoming);
    if (all.length > MAX_FILES)
      throw new PastewellError('too_large', `A paste can have ${MAX_FILES} files. Choose fewer.`);
    grow(before, all, added[0]);
    return replaced;
  }

  function addBlank(): void {
    const [before, blank] = [asFiles(), blankFile()];
    grow(before, [...before, blank], blank);
  }

  function choose(id: string): void {
    const all = latest();
    const chosen = all.find((file) => file.id === id);
    if (id !== current?.id) replace(all, chosen);
  }

  function rename(name: string): void {
    if (current && files)
      setSet({
        currentId: current.id,
        files: files.with(files.indexOf(current), { ...current, name }),
      });
  }

  function move(by: 1 | -1): void {
    if (!current || !files) return;
    const others = files.filter((file) => file !== current);
    const to = Math.max(files.indexOf(current) + by, 0);
    setSet({ currentId: current.id, files: others.toSpliced(to, 0, current) });
  }

  function remove(): Removed | undefined {
    const all = latest();
    const at = all.findIndex(({ id }) => id === current?.id);
    const [file] = all.splice(at, 1);
    replace(all, all[Math.min(at, all.length - 1)]);
    return file && { file, at, otherName: all[0]?.name };
  }

  function putBack({ file, at, otherName }: Removed): void {
    const before = asFiles(otherName);
    grow(before, before.toSpliced(at, 0, file), file);
  }

  return { files, current, replace, add, addBlank, choose, rename, move, remove, putBack };
}

export type FileSet = ReturnType<typeof useFileSet>;
