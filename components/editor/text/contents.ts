// The bytes that the editor's text stands for.
import { isolateHistory } from '@codemirror/commands';
import {
  type EditorState,
  type Extension,
  StateField,
  Text,
  type TransactionSpec,
} from '@codemirror/state';
import { type EncodedText, type Origin, originField, readOrigin, setOrigin } from './origin';

const UTF8_MARK_BYTES = 3;
const STEP_CHARACTERS = 500_000;

/** Texts share their unchanged parts, so replacing or undoing a long one measures little. */
const utf8Lengths = new WeakMap<Text, number>();

/** Each half of a surrogate pair counts two, so the lengths of any pieces add up. */
function measureLeaf(leaf: Text): number {
  const piece = leaf.toString();
  let length = piece.length;
  if (!/[^\0-\x7f]/.test(piece)) return length;
  for (let at = 0; at < piece.length; at++) {
    const unit = piece.charCodeAt(at);
    if (unit >= 0x80) length += unit < 0x800 || (unit & 0xf800) === 0xd800 ? 1 : 2;
  }
  return length;
}

function utf8Length(doc: Text): number {
  const length =
    utf8Lengths.get(doc) ??
    // A line break lies between each two children.
    doc.children?.reduce((sum, child) => sum + 1 + utf8Length(child), -1) ??
    measureLeaf(doc);
  utf8Lengths.set(doc, length);
  return length;
}

/** Makes and measures a long text in steps, so that the page stays responsive. */
export async function buildText(text: string): Promise<Text> {
  let doc = Text.empty;
  for (let at = 0; at < text.length; at += STEP_CHARACTERS) {
    if (at > 0) await new Promise((resolve) => setTimeout(resolve));
    doc = doc.append(Text.of(text.slice(at, at + STEP_CHARACTERS).split('\n')));
    utf8Length(doc);
  }
  return doc;
}

/** Kept up change by change, so that a keystroke costs the same in a text of any size. */
const utf8LengthField = StateField.define<number>({
  create: ({ doc }) => utf8Length(doc),
  update(length, { changes, startState }) {
    changes.iterChanges((from, to, _from, _to, inserted) => {
      length += utf8Length(inserted) - utf8Length(startState.doc.slice(from, to));
    });
    return length;
  },
});

export function trackContents(origin: Origin | null): Extension {
  return [originField.init(() => origin), utf8LengthField];
}

/** Replaces the whole text, as one step that can be undone. */
export function replaceContents(state: EditorState, text: EncodedText | null): TransactionSpec {
  const origin = text && readOrigin(text);
  return {
    changes: { from: 0, to: state.doc.length, insert: origin?.doc },
    selection: { anchor: 0 },
    effects: setOrigin.of(origin),
    annotations: isolateHistory.of('full'),
    scrollIntoView: true,
  };
}

/** Replaces the whole text as an edit would, so that it keeps its line endings. */
export function rewriteText(state: EditorState, insert: Text, cursorLine: number): TransactionSpec {
  return {
    changes: { from: 0, to: state.doc.length, insert },
    selection: { anchor: insert.line(Math.min(cursorLine, insert.lines)).from },
    effects: setOrigin.of(state.field(originField)),
    annotations: isolateHistory.of('full'),
    scrollIntoView: true,
  };
}

/** The origin, for as long as the text is the same as when it was opened. */
export function untouchedOrigin(state: EditorState): Origin | null {
  const origin = state.field(originField);
  return origin?.doc.eq(state.doc) ? origin : null;
}

/** The text with the line endings and the byte order mark that it is saved with. */
export function editedText(state: EditorState): string {
  const origin = state.field(originField);
  const text = state.doc.sliceString(0, state.doc.length, origin?.lineEnding);
  return origin?.hasUtf8Mark ? `\ufeff${text}` : text;
}

export function encodeUtf8(text: string): EncodedText {
  return { bytes: new TextEncoder().encode(text), charset: 'utf-8' };
}

export function contentsOf(state: EditorState): EncodedText {
  const { bytes, charset } = untouchedOrigin(state) ?? encodeUtf8(editedText(state));
  return { bytes, charset };
}

/** The length of `contentsOf`, without making them. */
export function sizeOf(state: EditorState): number {
  const untouched = untouchedOrigin(state);
  if (untouched) return untouched.bytes.length;
  const origin = state.field(originField);
  const carriageReturns = origin?.lineEnding === '\r\n' ? state.doc.lines - 1 : 0;
  const mark = origin?.hasUtf8Mark ? UTF8_MARK_BYTES : 0;
  return state.field(utf8LengthField) + carriageReturns + mark;
}
