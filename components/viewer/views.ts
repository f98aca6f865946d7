import { hasRightToLeft, isProse } from '@/lib/shared/languages/direction';
import { PLAIN_TEXT, TERMINAL } from '@/lib/shared/languages/languages';
import type { TerminalCodes } from '@/lib/shared/languages/terminal-codes';
import type { LineView, SourceSheet } from './text/sheet';

/** A view that lays the text out in its own way, and has no lines to number or mark. */
export type DocumentView = 'markdown' | 'table' | 'notebook';
export type View = LineView | 'json' | DocumentView;
export type RichView = Exclude<View, 'source'>;

export const VIEW_NAMES: Record<View, string> = {
  source: 'Source',
  terminal: 'Terminal',
  diff: 'Diff',
  json: 'Formatted',
  markdown: 'Rendered',
  table: 'Table',
  notebook: 'Notebook',
};

const BY_LANGUAGE = new Map<string, RichView>([
  [TERMINAL, 'terminal'],
  ['diff', 'diff'],
  ['json', 'json'],
  ['jsonl', 'json'],
  ['markdown', 'markdown'],
  ['csv', 'table'],
  ['tsv', 'table'],
]);

export const LOGS = new Set([TERMINAL, PLAIN_TEXT, 'log', 'shellsession']);

/**
 * The view that a paste has beside its source, if any. A language that came with the paste may be a
 * guess, and so gives way to a terminal's codes. One that the reader chose does not.
 */
export function richViewOf(
  language: string,
  isChosen: boolean,
  codes: TerminalCodes,
): RichView | null {
  const own = BY_LANGUAGE.get(language) ?? null;
  // A cell can hold a coloured message, or a bare carriage return.
  if (codes === 'none' || own === 'table' || (isChosen && !LOGS.has(language))) return own;
  return codes === 'sure' ? 'terminal' : (own ?? 'terminal');
}

/** A script can erase its own lines in the terminal view, and a shell would still run them. */
export function mayHideCode(language: string, { text, mayHideText }: SourceSheet): boolean {
  return mayHideText && (!LOGS.has(language) || text.startsWith('#!'));
}

export function isDocument(view: View | null | undefined): view is DocumentView {
  return view === 'markdown' || view === 'table' || view === 'notebook';
}

/** A link to a line of the source can open in such a view. */
export function isLineView(view: View): view is LineView {
  return view !== 'json' && !isDocument(view);
}

const hasLongLines = (start: string) => start.split('\n').some((line) => line.length > 240);

export function firstView(
  rich: RichView | null,
  language: string,
  start: string,
  codes: TerminalCodes,
): View {
  // Playing code that only holds some escapes would hide parts of it.
  if (rich === 'terminal' && codes === 'maybe' && !LOGS.has(language)) return 'source';
  if (rich !== 'json') return rich ?? 'source';
  // JSON that its author laid out, or that has a record on each line, is best left as it is.
  return start.trim().includes('\n') ? 'source' : 'json';
}

/** Paragraphs wrap. Code and tables keep their shape. */
export function wrapsAtFirst(language: string, start: string): boolean {
  const isOneLine = !start.trim().includes('\n');
  // Only wrapped lines can start at the right edge.
  if (isProse(language) && hasRightToLeft(start)) return true;
  return (isProse(language) || isOneLine) && hasLongLines(start);
}
