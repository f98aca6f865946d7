// Kept out of the script of a plain text's page: see `useLineViews`.
import { readDiff } from './diff';
import { type LineView, type Sheet, sourceSheet } from './sheet';
import { playTerminal } from './terminal/terminal';

export { terminalCodesIn } from '@/lib/shared/languages/terminal-codes';

/** Its lines end with CR alone, and nothing suggests one line that redraws itself. */
const isFromOldMac = (text: string) => text.endsWith('\r') && !/[\n%]|\x1b\[\d*[A-K]/.test(text);

export function makeSheet(source: string, view: LineView): Sheet {
  if (view === 'terminal') {
    return playTerminal(isFromOldMac(source) ? source.replaceAll('\r', '\n') : source);
  }
  const sheet = sourceSheet(source);
  return view === 'diff' ? { ...sheet, ...readDiff(sheet) } : sheet;
}
