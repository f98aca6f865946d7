// CodeMirror holds lines of characters. What it would forget of a file is remembered here.
import { invertedEffects } from '@codemirror/commands';
import { StateEffect, StateField, Text, type Transaction } from '@codemirror/state';
import { isUtf8, markedCharset } from '@/lib/shared/charsets/unicode';
import { decodeText } from '../../browser/decode-text';

export interface EncodedText {
  bytes: Uint8Array<ArrayBuffer>;
  charset: string;
  /** Of the file that it was read from. It chooses the language, and is not saved. */
  fileName?: string;
}

export type LineEnding = '\n' | '\r\n' | '\r';

/** The file, fork or draft that the text was opened from. */
export interface Origin extends EncodedText {
  doc: Text;
  lineEnding: LineEnding;
  hasUtf8Mark: boolean;
  /** Some of its bytes were not UTF-8 after all, and show as U+FFFD. */
  hasStrayBytes: boolean;
}

/**
 * Only an ending that every line has is taken out of the text. In a file that mixes them, each
 * carriage return stays where it is as a visible character, so an edit changes no other line.
 */
function lineEndingOf(text: string): LineEnding {
  if (!text.includes('\r')) return '\n';
  if (!text.includes('\n')) return '\r';
  return /(?<!\r)\n/.test(text) ? '\n' : '\r\n';
}

export function readOrigin({ bytes, charset, fileName }: EncodedText): Origin {
  const text = decodeText(bytes, charset);
  const lineEnding = lineEndingOf(text);
  const hasUtf8Mark = markedCharset(bytes) === 'utf-8';
  const hasStrayBytes = charset === 'utf-8' && text.includes('\ufffd') && !isUtf8(bytes);
  const doc = Text.of(text.split(lineEnding));
  return { bytes, charset, fileName, doc, lineEnding, hasUtf8Mark, hasStrayBytes };
}

export const setOrigin = StateEffect.define<Origin | null>();

function replacesEverything({ changes, startState }: Transaction): boolean {
  let everything = false;
  changes.iterChangedRanges((from, to) => {
    everything ||= to > 0 && to - from === startState.doc.length;
  });
  return everything;
}

/** Once none of a file is left, what is there is typed text. */
function originAfter(origin: Origin | null, transaction: Transaction): Origin | null {
  const chosen = transaction.effects.findLast((effect) => effect.is(setOrigin));
  if (chosen) return chosen.value as Origin | null;
  return replacesEverything(transaction) ? null : origin;
}

export const originField = StateField.define<Origin | null>({
  create: () => null,
  update: originAfter,
  // Undoing back to a file's text brings back its bytes too.
  provide: (field) =>
    invertedEffects.of((transaction) => {
      const before = transaction.startState.field(field);
      const isKept = originAfter(before, transaction) === before;
      return isKept && !replacesEverything(transaction) ? [] : [setOrigin.of(before)];
    }),
});
