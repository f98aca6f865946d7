import { lineBreakOf } from '@/lib/shared/charsets/line-break';
import { fold, placeOf, withoutCodes, wordsIn } from './words';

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
  const lines = text.split(lineBreak);
  let best: Match | null = null;
  for (const [at, line] of lines.entries()) {
    // Most lines are ruled out here, for much less than it costs to split them into words.
    const folded = fold(line);
    const likely = words.filter((word) => folded.includes(word));
    if (likely.length <= toBeat) continue;
    const own = wordsIn(line);
    const found = likely.filter((word) => own.has(word));
    if (found.length <= toBeat) continue;
    best = { line, number: at + 1, found };
    toBeat = found.length;
    if (toBeat === words.length) break;
  }
  return best;
}

/** A line as plain text. A long one is cut down to what surrounds the first of the words. */
export function excerptOf({ line, found: [word] }: Pick<Match, 'line' | 'found'>): string {
  const shown = line.replace(UNSHOWN, ' ').trim();
  if (shown.length <= EXCERPT_LENGTH) return shown;
  const at = word === undefined ? 0 : placeOf(word, shown);
  const start = Math.max(0, Math.min(at - BEFORE_MATCH, shown.length - EXCERPT_LENGTH));
  const end = start + EXCERPT_LENGTH;
  const window = shown.slice(start, end).replace(HALF_A_PAIR, '');
  return `${start > 0 ? '…' : ''}${window}${end < shown.length ? '…' : ''}`;
}
