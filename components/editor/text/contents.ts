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

/** Each half of a surrogate pair counts two, so the lengths of any pieces add up. */
function utf8Length(doc: Text): number {
  let length = doc.length;
  for (const piece of doc) {
    if (!/[^\0-\x7f]/.test(piece)) continue;
    for (let at = 0; at < piece.length; at++) {
      const unit = piece.charCodeAt(at);
      if (unit >= 0x80) length += unit < 0x800 || (unit & 0xf800) === 0xd800 ? 1 : 2;
    }
  }
  return length;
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
export function rewriteText(state: EditorState, text: string, cursorLine: number): TransactionSpec {
  const insert = Text.of(text.split('\n'));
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
