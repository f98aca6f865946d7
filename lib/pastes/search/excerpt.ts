import { lineBreakOf } from '@/lib/shared/charsets/line-break';
import { fold, placeOf, withoutCodes } from './words';

const EXCERPT_LENGTH = 160;
const BEFORE_MATCH = 40;

/** Controls, and marks that would reorder the rest of a row. */
const UNSHOWN = /[\s\p{Cc}\p{Bidi_Control}]+/gu;
const HALF_A_PAIR = /^[\udc00-\udfff]|[\ud800-\udbff]$/g;

export interface Match {
  line: string;
  /** As the viewer counts the source, which it maps to a terminal's lines itself. */
  number: number;
  /** The words that it has. */
  found: string[];
}

/** The first of the lines that have the most of these words, if that is more than `toBeat`. */
export function bestLine(source: string, words: string[], toBeat = 0): Match | null {
  const text = withoutCodes(source);
  const lineBreak = lineBreakOf(text);
  const folded = fold(text);
  const inText = words.filter((word) => placeOf(word, folded) >= 0);
  let best: Omit<Match, 'line'> | null = null;
  for (let start = 0, number = 1; start < folded.length && toBeat < inText.length; number++) {
    const breakAt = folded.indexOf(lineBreak, start);
    const line = folded.slice(start, breakAt < 0 ? undefined : breakAt);
    start += line.length + 1;
    const found = inText.filter((word) => placeOf(word, line) >= 0);
    if (found.length <= toBeat) continue;
    best = { number, found };
    toBeat = found.length;
  }
  return best && { ...best, line: text.split(lineBreak, best.number).at(-1) ?? '' };
}

/** About where a place in a folded text lay before, since folding can change a text's length. */
function placeBeforeFolding(text: string, place: number): number {
  if (text.length <= 1) return 0;
  const half = text.length >> 1;
  const foldedHalf = fold(text.slice(0, half)).length;
  return place < foldedHalf
    ? placeBeforeFolding(text.slice(0, half), place)
    : half + placeBeforeFolding(text.slice(half), place - foldedHalf);
}

/** A line as plain text. A long one is cut down to what surrounds the first of the words. */
export function excerptOf({ line, found: [word] }: Pick<Match, 'line' | 'found'>): string {
  const shown = line.replace(UNSHOWN, ' ').trim();
  if (shown.length <= EXCERPT_LENGTH) return shown;
  const at = word === undefined ? 0 : placeBeforeFolding(shown, placeOf(word, fold(shown)));
  const start = Math.max(0, Math.min(at - BEFORE_MATCH, shown.length - EXCERPT_LENGTH));
  const end = start + EXCERPT_LENGTH;
  const window = shown.slice(start, end).replace(HALF_A_PAIR, '');
  return `${start > 0 ? '…' : ''}${window}${end < shown.length ? '…' : ''}`;
}
