import { EditorState } from '@codemirror/state';
import type { EditorView } from '@codemirror/view';
import { type ReactNode, useEffect, useLayoutEffect, useRef } from 'react';
import { isProse } from '@/lib/shared/languages/direction';
import { PLAIN_TEXT } from '@/lib/shared/languages/languages';
import { loadGrammar, MAX_COLOURED_CHARACTERS, setGrammar } from './colouring';
import { createState, createView, setLocked, TEXT_LABEL } from './create-view';
import { setProse } from './direction';
import type { EncodedText } from './origin';

/** The editor, and its state when the text last changed. */
export interface LiveText {
  view: EditorView;
  state: EditorState;
}

interface TextAreaProps {
  formId: string;
  start: EncodedText | EditorState | undefined;
  /** Changes when the view is given another file's text. */
  fileId: string | undefined;
  text: LiveText | null;
  language: string;
  locked: boolean;
  /** Shown over the text, which is kept but out of reach. */
  cover: ReactNode;
  onChange(text: LiveText): void;
}

/** A plain textarea until scripts run. Then CodeMirror takes over its text, cursor and focus. */
export function TextArea(props: TextAreaProps) {
  const { formId, fileId, text, language, locked, cover } = props;
  const parent = useRef<HTMLDivElement>(null);
  const plain = useRef<HTMLTextAreaElement>(null);
  const first = useRef(props);
  const view = text?.view;

  useLayoutEffect(() => {
    if (!parent.current) return;
    const { start, onChange } = first.current;
    const { value = '', selectionStart = 0, selectionEnd = 0 } = plain.current ?? {};
    const typed = { doc: value, selection: { anchor: selectionStart, head: selectionEnd } };
    const report = (view: EditorView) => onChange({ view, state: view.state });
    const state = start instanceof EditorState ? start : createState(start, typed);
    const created = createView(parent.current, state, report);
    if (!document.activeElement?.closest('form')) created.focus();
    created.dispatch({ scrollIntoView: true });
    report(created);
    return () => created.destroy();
  }, []);

  const colourAs = (text?.state.doc.length ?? 0) > MAX_COLOURED_CHARACTERS ? PLAIN_TEXT : language;
  useEffect(() => {
    let wanted = true;
    void loadGrammar(colourAs)
      // Offline, a grammar cannot load, and the text is as good without it.
      .catch(() => null)
      .then((grammar) => wanted && view && setGrammar(view, grammar));
    return () => void (wanted = false);
  }, [view, fileId, colourAs]);

  const hasProse = isProse(language);
  useLayoutEffect(() => {
    if (view) setProse(view, hasProse);
  }, [view, text?.state, hasProse]);

  useEffect(() => {
    if (view) setLocked(view, locked);
  }, [view, fileId, locked]);

  return (
    <div className="editor-text relative min-h-0 min-w-0 flex-1">
      <div ref={parent} className={`absolute inset-0 ${cover ? 'invisible' : ''}`} />
      {cover}
      {!text && (
        <textarea
          ref={plain}
          form={formId}
          name="text"
          aria-label={TEXT_LABEL}
          placeholder="Paste or type here"
          required
          autoFocus
          autoCapitalize="off"
          autoCorrect="off"
          spellCheck={false}
        />
      )}
    </div>
  );
}
