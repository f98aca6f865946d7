import type { EditorState } from '@codemirror/state';
import type { EditorView } from '@codemirror/view';
import type { Options } from '../options';
import { editedText, encodeUtf8, replaceContents, untouchedOrigin } from '../text/contents';
import type { Draft } from './draft-store';

const LABEL_CHARACTERS = 60;

export function toDraft(state: EditorState, options: Options, owner: string | null): Draft {
  const { title, syntax, expires, visibility } = options;
  const origin = untouchedOrigin(state);
  return {
    owner,
    contents: origin ? { bytes: origin.bytes, charset: origin.charset } : editedText(state),
    options: { title, syntax, expires, visibility },
  };
}

/** Enough to know a draft by: its title, or how it starts. */
export function labelOf({ doc }: EditorState, { title }: Options): string {
  const start = (title.trim() || doc.sliceString(0, 1000)).replace(/\s+/g, ' ').trim();
  const characters = [...start];
  const cut = characters.length > LABEL_CHARACTERS ? '…' : '';
  return characters.slice(0, LABEL_CHARACTERS).join('') + cut;
}

export function showDraft(view: EditorView, { contents }: Draft): void {
  const text = typeof contents === 'string' ? encodeUtf8(contents) : contents;
  view.dispatch(replaceContents(view.state, text));
  // Whoever reloads and types on expects to add to the text.
  view.dispatch({ selection: { anchor: view.state.doc.length }, scrollIntoView: true });
}
