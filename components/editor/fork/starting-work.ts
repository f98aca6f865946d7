import type { EditorState } from '@codemirror/state';
import type { FileSetStart } from '../files/use-file-set';
import { type EditedFile, isSameWritten, isText, toEdited, type Written } from '../files/written';
import type { Options } from '../options';
import { contentsOf, untouchedOrigin } from '../text/contents';
import type { EncodedText } from '../text/origin';
import type { Fork } from './fork';

interface StartingWork {
  text: EncodedText | EditorState | undefined;
  set: FileSetStart | null;
  /** Of the file that is shown first. */
  syntax?: string;
  /** True while the editor holds just what the original does. */
  isOriginal(written: Written): boolean;
  /** True for an edit whose save would make a version just like the newest. */
  changesNothing(written: Written, options: Options): boolean;
}

function withFiles(files: EditedFile[], shown?: string) {
  const { id, syntax, body } = files.find(({ name }) => name === shown) ?? (files[0] as EditedFile);
  return { text: isText(body) ? body : undefined, syntax, set: { files, currentId: id } };
}

/** What the editor opens with: nothing, the original, or the edits that Back left. */
export function startingWork(fork: Fork | undefined): StartingWork {
  if (!fork)
    return { text: undefined, set: null, isOriginal: () => false, changesNothing: () => false };
  const { source, edits } = fork;
  const original = source.files?.map(toEdited);
  const isOriginal = (written: Written) =>
    original
      ? isSameWritten(written, original)
      : isText(written) && untouchedOrigin(written)?.bytes === source.bytes;
  const changesNothing = (written: Written, { title, syntax }: Options) =>
    source.editing?.latestId === source.id &&
    isOriginal(written) &&
    title === (source.title ?? '') &&
    (original !== undefined || syntax === source.editing.syntax);
  const checks = { isOriginal, changesNothing };
  const start = edits?.written ?? original;
  if (Array.isArray(start)) return { ...withFiles(start, source.shown), ...checks };
  return { text: start ? contentsOf(start) : source, set: null, ...checks };
}
