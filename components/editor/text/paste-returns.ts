import { Text } from '@codemirror/state';
import { EditorView } from '@codemirror/view';

/** A log redraws a progress line with a lone CR, which CodeMirror would take for a line break. */
export const pasteKeepsReturns = EditorView.domEventHandlers({
  paste({ clipboardData }, view) {
    const text = clipboardData?.getData('text/plain') ?? '';
    if (view.state.readOnly || !text.includes('\n') || !/\r(?!\n)/.test(text)) return false;
    const change = view.state.replaceSelection(Text.of(text.split(/\r?\n/)));
    view.dispatch(change, { userEvent: 'input.paste', scrollIntoView: true });
    return true;
  },
});
