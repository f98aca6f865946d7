import { PLAIN_TEXT, TERMINAL } from '@/lib/shared/languages/languages';
import type { LineView } from './text/sheet';

export type View = LineView | 'json' | 'markdown';
export type RichView = Exclude<View, 'source'>;

export const VIEW_NAMES: Record<View, string> = {
  source: 'Source',
  terminal: 'Terminal',
  diff: 'Diff',
  json: 'Formatted',
  markdown: 'Rendered',
};

const BY_LANGUAGE = new Map<string, RichView>([
  [TERMINAL, 'terminal'],
  ['diff', 'diff'],
  ['json', 'json'],
  ['jsonl', 'json'],
  ['markdown', 'markdown'],
]);

const LOGS = new Set([PLAIN_TEXT, 'log', 'shellsession']);

/** A colour code, or a line that redraws itself in a text whose lines end with LF. */
export function hasTerminalCodes(text: string): boolean {
  return text.includes('\x1b[') || (text.includes('\n') && /\r[^\r\n]/.test(text));
}

/** The view that a paste has beside its source, if any. */
export function richViewOf(language: string, terminalCodes: boolean): RichView | null {
  return BY_LANGUAGE.get(language) ?? (terminalCodes && LOGS.has(language) ? 'terminal' : null);
}

export function keepsLineNumbers(view: View): view is LineView {
  return view !== 'json' && view !== 'markdown';
}

const hasLongLines = (start: string) => start.split('\n').some((line) => line.length > 240);

/** JSON that its author laid out, or that has a record on each line, is best left as it is. */
export function firstView(rich: RichView | null, start: string): View {
  if (rich !== 'json') return rich ?? 'source';
  return start.trim().includes('\n') ? 'source' : 'json';
}

/** Paragraphs wrap. Code and tables keep their shape. */
export function wrapsAtFirst(language: string, start: string): boolean {
  const isOneLine = !start.trim().includes('\n');
  const isProse = language === PLAIN_TEXT || language === 'markdown';
  return (isProse || isOneLine) && hasLongLines(start);
}
