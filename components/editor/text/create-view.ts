import {
  defaultKeymap,
  history,
  historyKeymap,
  indentLess,
  insertNewline,
  insertTab,
} from '@codemirror/commands';
import { search, searchKeymap } from '@codemirror/search';
import { Compartment, EditorState, type EditorStateConfig } from '@codemirror/state';
import {
  EditorView,
  highlightActiveLineGutter,
  keymap,
  lineNumbers,
  placeholder,
} from '@codemirror/view';
import { colouring } from './colouring';
import { trackContents } from './contents';
import { direction } from './direction';
import { type EncodedText, originField, readOrigin } from './origin';
import { pasteKeepsReturns } from './paste-returns';

export const TEXT_LABEL = 'Paste text';

const keys = keymap.of([
  // The default indents the new line and trims the old one. A paste holds just what was typed.
  { key: 'Enter', run: insertNewline, shift: insertNewline },
  { key: 'Tab', run: insertTab, shift: indentLess },
  ...defaultKeymap.filter(({ key }) => key !== 'Mod-Enter'),
  ...historyKeymap,
  ...searchKeymap,
]);

const lock = new Compartment();

type Start = Pick<EditorStateConfig, 'doc' | 'selection'>;

/** A text, with its own history. A paste of several files has one for each, and one view. */
export function createState(text: EncodedText | undefined, start: Start = {}): EditorState {
  const origin = text ? readOrigin(text) : null;
  return EditorState.create({
    ...start,
    doc: origin?.doc ?? start.doc,
    extensions: [
      EditorView.cspNonce.of(document.querySelector<HTMLElement>('script[nonce]')?.nonce ?? ''),
      // The tab stop tells checkers what browsers already know: that the keyboard can scroll this.
      EditorView.contentAttributes.of({ 'aria-label': TEXT_LABEL, tabindex: '0' }),
      EditorView.lineWrapping,
      placeholder('Paste or type here, or drop a file'),
      lineNumbers(),
      highlightActiveLineGutter(),
      history(),
      search({ top: true }),
      trackContents(origin),
      lock.of([]),
      pasteKeepsReturns,
      direction,
      colouring,
      keys,
    ],
  });
}

export function createView(
  parent: HTMLElement,
  state: EditorState,
  onChange: (view: EditorView) => void,
): EditorView {
  const view = new EditorView({
    state,
    parent,
    dispatchTransactions(transactions) {
      const before = view.state;
      view.update(transactions);
      if (!isSameText(before, view.state)) onChange(view);
    },
  });
  // Tab moves on to the next control, until Ctrl+M turns it to indenting.
  view.setTabFocusMode(true);
  return view;
}

const isSameText = (one: EditorState, other: EditorState) =>
  one.doc === other.doc && one.field(originField) === other.field(originField);

export function setLocked(view: EditorView, locked: boolean): void {
  view.dispatch({ effects: lock.reconfigure(EditorState.readOnly.of(locked)) });
}
