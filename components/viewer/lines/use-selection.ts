import { type RefObject, useEffect, useEffectEvent, useState } from 'react';
import type { RowList } from './row-list';
import { rowElementOf, selectedOffsets } from './selection';

interface Held {
  /** The rows in which the selection starts and ends. */
  rows: number[];
  isCollapsed: boolean;
}

/** `copyInstead` takes over a copy that runs to the end of a text which is still arriving. */
export function useSelection(
  list: RowList,
  sheetRef: RefObject<HTMLElement | null>,
  copyInstead: ((from: number) => void) | null,
  onCopiedWhole: () => void,
): Held {
  const [held, setHeld] = useState<Held>({ rows: [], isCollapsed: true });

  const onCopy = useEffectEvent((event: ClipboardEvent) => {
    if (document.activeElement instanceof HTMLInputElement || !sheetRef.current) return;
    const offsets = selectedOffsets(list.rows, sheetRef.current);
    if (!offsets) return;
    event.preventDefault();
    const [from, to] = offsets;
    if (copyInstead && to === list.rows.text.length) return copyInstead(from);
    const text = list.textBetween(from, to);
    event.clipboardData?.setData('text/plain', text);
    if (!copyInstead && text.trim() === list.rows.text.trim()) onCopiedWhole();
  });

  useEffect(() => {
    function onSelectionChange(): void {
      const { anchorNode = null, focusNode = null, isCollapsed = true } = getSelection() ?? {};
      const ends = [anchorNode, focusNode].flatMap((node) => rowElementOf(node) ?? []);
      const rows = ends.map((element) => Number(element.dataset.row));
      setHeld((old) =>
        old.isCollapsed === isCollapsed && old.rows.join() === rows.join()
          ? old
          : { rows, isCollapsed },
      );
    }
    const done = new AbortController();
    document.addEventListener('selectionchange', onSelectionChange, done);
    document.addEventListener('copy', (event) => onCopy(event), done);
    return () => done.abort();
  }, []);

  return held;
}
