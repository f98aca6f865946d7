import type { EditorState } from '@codemirror/state';
import type { EditorView } from '@codemirror/view';
import type { FileSet } from '../files/use-file-set';
import { type EditedFile, isText, namesOf, toEdited, type Written } from '../files/written';
import type { Options } from '../options';
import { editedText, encodeUtf8, replaceContents, untouchedOrigin } from '../text/contents';
import type { Draft, DraftFile, DraftText } from './draft-store';

const LABEL_CHARACTERS = 60;

function draftText(state: EditorState): DraftText {
  const origin = untouchedOrigin(state);
  return origin ? { bytes: origin.bytes, charset: origin.charset } : editedText(state);
}

function draftFile({ name, syntax, body }: EditedFile): DraftFile {
  return {
    name,
    syntax,
    contents: isText(body) ? draftText(body) : { bytes: body, charset: null },
  };
}

export function toDraft(written: Written, options: Options, owner: string | null): Draft {
  const { title, syntax, expires, visibility } = options;
  return {
    owner,
    contents: isText(written) ? draftText(written) : written.map(draftFile),
    options: { title, syntax, expires, visibility },
  };
}

/** True if it has no bytes, and so can be kept as JSON. */
export function isAllTyped({ contents }: Draft): boolean {
  const texts = Array.isArray(contents) ? contents.map((file) => file.contents) : [contents];
  return texts.every((text) => typeof text === 'string');
}

/** Enough to know a draft by: its title, its files, or how it starts. */
export function labelOf(written: Written, { title }: Options): string {
  const untitled = isText(written) ? written.doc.sliceString(0, 1000) : namesOf(written).join(', ');
  const characters = [...(title.trim() || untitled).replace(/\s+/g, ' ').trim()];
  const cut = characters.length > LABEL_CHARACTERS ? '…' : '';
  return characters.slice(0, LABEL_CHARACTERS).join('') + cut;
}

export function showDraft(view: EditorView, set: FileSet, { contents }: Draft): void {
  if (Array.isArray(contents)) {
    const files = contents.map(({ contents: text, ...names }) =>
      toEdited({ ...names, ...(typeof text === 'string' ? encodeUtf8(text) : text) }),
    );
    return set.replace(files);
  }
  const text = typeof contents === 'string' ? encodeUtf8(contents) : contents;
  view.dispatch(replaceContents(view.state, text));
  // Whoever reloads and types on expects to add to the text.
  view.dispatch({ selection: { anchor: view.state.doc.length }, scrollIntoView: true });
}
