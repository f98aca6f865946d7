import { fenceEdges, hasOrdinaryMarks, hasRightToLeft } from '@/lib/shared/languages/direction';
import { mayHideText } from '@/lib/shared/languages/may-hide-text';
import type { TerminalCodes } from '@/lib/shared/languages/terminal-codes';
import type { LineRange } from '../use-chosen-lines';
import { countUpTo } from './numbers';
import { indexRows, lineCount, type Rows } from './rows';

/** The views that a line of the source can be found in. */
export type LineView = 'source' | 'terminal' | 'diff';

/** A text, ready to draw. */
export interface Sheet extends Rows {
  /** It has characters that reorder the text around them. */
  hasBidi: boolean;
  /** They are all where right-to-left prose would have them. */
  isBidiOrdinary?: boolean;
  /** See `fenceEdges`. Only for a text with right-to-left letters. */
  fences?: Uint32Array;
  /** Styles that come from the text itself, where it needs no grammar: see `runAt`. */
  runs?: Uint32Array;
  /** See `diffRowAt`. */
  diff?: Uint32Array;
  isTerminal?: boolean;
  /**
   * Three numbers for each group, in order of start: its title's row, the row after its last, and 1 if
   * it starts collapsed.
   */
  groups?: Uint32Array;
  /** The line on which each line of the source ended up. Left out if they all kept their numbers. */
  shownLines?: Uint32Array;
  /**
   * Pairs that say "from this offset on, the address that starts there in `addresses`". It ends where
   * the next starts, and is empty between links.
   */
  hyperlinks?: Uint32Array;
  addresses?: string;
}

export const hasBidi = (text: string) => /[\u202a-\u202e\u2066-\u2069]/.test(text);

export const isFenced = ({ fences }: Sheet, offset: number) =>
  fences !== undefined && countUpTo(fences, offset) % 2 === 1;

export function sourceSheet(text: string): Sheet {
  const sheet: Sheet = { ...indexRows(text), hasBidi: hasBidi(text) };
  if (hasRightToLeft(text)) sheet.fences = fenceEdges(text);
  let next = 0;
  sheet.isBidiOrdinary =
    sheet.hasBidi &&
    text.split(/[\r\n]/).every((line) => {
      const offset = next;
      next += line.length + 1;
      return !hasBidi(line) || (hasOrdinaryMarks(line) && !isFenced(sheet, offset));
    });
  return sheet;
}

export interface SourceSheet extends Sheet {
  terminalCodes: TerminalCodes;
  /** The terminal view may leave some of it out. */
  mayHideText: boolean;
  /** Some of it could not be read in its encoding. */
  isDamaged: boolean;
}

export function readSource(text: string, terminalCodes: TerminalCodes): SourceSheet {
  return {
    ...sourceSheet(text),
    terminalCodes,
    mayHideText: terminalCodes !== 'none' && mayHideText(text),
    isDamaged: text.includes('\ufffd'),
  };
}

/** The lines of a sheet that some lines of the source ended up on. */
export function linesShowing(sheet: Sheet, range: LineRange): LineRange {
  const lines = sheet.shownLines?.subarray(range.from - 1, range.to);
  if (!lines) return range;
  if (lines.length === 0) return { from: Math.max(range.from, lineCount(sheet) + 1), to: Infinity };
  return {
    from: lines.reduce((a, b) => Math.min(a, b)),
    to: lines.reduce((a, b) => Math.max(a, b)),
  };
}
