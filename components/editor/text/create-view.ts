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
  highlightSpecialChars,
  keymap,
  lineNumbers,
  placeholder,
} from '@codemirror/view';
import { colouring } from './colouring';
import { trackContents } from './contents';
import { type Origin, originField } from './origin';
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

/** Characters that reorder the text around them are marked, as other invisible ones are. */
const invisibles = highlightSpecialChars({ addSpecialChars: /[\u202a-\u202e\u2066-\u2069]/ });

const lock = new Compartment();

interface ViewSetup extends Pick<EditorStateConfig, 'doc' | 'selection'> {
  parent: HTMLElement;
  nonce: string;
  origin: Origin | null;
  onChange(view: EditorView): void;
}

export function createView({ parent, nonce, origin, onChange, ...start }: ViewSetup): EditorView {
  const view = new EditorView({
    ...start,
    parent,
    extensions: [
      EditorView.cspNonce.of(nonce),
      // The tab stop tells checkers what browsers already know: that the keyboard can scroll this.
      EditorView.contentAttributes.of({ 'aria-label': TEXT_LABEL, tabindex: '0' }),
      EditorView.lineWrapping,
      EditorView.updateListener.of(({ docChanged, state, startState, view }) => {
        if (docChanged || state.field(originField) !== startState.field(originField))
          onChange(view);
      }),
      placeholder('Paste or type here, or drop a file'),
      lineNumbers(),
      highlightActiveLineGutter(),
      history(),
      search({ top: true }),
      trackContents(origin),
      lock.of([]),
      pasteKeepsReturns,
      invisibles,
      colouring,
      keys,
    ],
  });
  // Tab moves on to the next control, until Ctrl+M turns it to indenting.
  view.setTabFocusMode(true);
  return view;
}

export function setLocked(view: EditorView, locked: boolean): void {
  view.dispatch({ effects: lock.reconfigure(EditorState.readOnly.of(locked)) });
}
