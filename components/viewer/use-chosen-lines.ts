import { useMemo, useRef } from 'react';
import { type Fragment, parseFragment } from '@/lib/shared/paste/fragment';
import { setFragment, useHash } from '../browser/use-hash';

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
  function click(line: number, extend: boolean, formatted: boolean): void {
    if (extend && lines) {
      const from = pivot.current === lines.to ? lines.to : lines.from;
      return set({ from: Math.min(from, line), to: Math.max(from, line) }, formatted);
    }
    pivot.current = line;
    const isChosenAlone = lines?.from === line && lines.to === line;
    set(isChosenAlone ? null : { from: line, to: line }, formatted);
  }

  return { lines, areFormatted: Boolean(parseFragment(hash).formatted), set, click };
}
