import { useMemo, useRef } from 'react';
import { type Fragment, parseFragment } from '@/lib/shared/paste/fragment';
import { setFragment, useHash } from '../browser/use-hash';
import { linesShowing, type Sheet } from './text/sheet';
import type { View } from './views';

export type LineRange = NonNullable<Fragment['lines']>;

/** The lines that the address names. `file` is the text's name, if it is one of several. */
export function useChosenLines(file?: string) {
  const hash = useHash();
  const lines = useMemo(() => {
    const named = parseFragment(hash);
    const isElsewhere = file && named.file && named.file.normalize() !== file.normalize();
    return isElsewhere ? null : named.lines;
  }, [hash, file]);
  const pivot = useRef(0);

  function set(range: LineRange | null, formatted = false): void {
    setFragment({ lines: range, file, formatted });
  }

  /** As in a file manager, extending goes from the line that was last clicked by itself. */
  function click(line: number, extend: boolean, formatted: boolean, shown: LineRange | null): void {
    if (extend && shown) {
      const from = pivot.current === shown.to ? shown.to : shown.from;
      return set({ from: Math.min(from, line), to: Math.max(from, line) }, formatted);
    }
    pivot.current = line;
    const isChosenAlone = shown?.from === line && shown.to === line;
    set(isChosenAlone ? null : { from: line, to: line }, formatted);
  }

  return { lines, areFormatted: Boolean(parseFragment(hash).formatted), set, click };
}

/** The chosen lines as a view numbers them, or null if it cannot tell which they are. */
export function useLinesIn(
  { view, sheet }: { view: View; sheet: Sheet },
  { lines, areFormatted }: { lines: LineRange | null; areFormatted: boolean },
): LineRange | null {
  return useMemo(() => {
    if (areFormatted) return view === 'json' || view === 'terminal' ? lines : null;
    return lines && view !== 'json' ? linesShowing(sheet, lines) : null;
  }, [view, sheet, lines, areFormatted]);
}
