import { useEffect, useLayoutEffect, useRef, useState } from 'react';
import { flushSync } from 'react-dom';
import type { RowList } from './row-list';
import { drawnAtFirst, Viewport } from './viewport';

/** Paper has no scroll bar, and a browser takes about a second over this many rows. */
export const MOST_PRINTED_ROWS = 5000;

export function usePrinting(): boolean {
  const [isPrinting, setPrinting] = useState(false);
  useEffect(() => {
    const done = new AbortController();
    addEventListener('beforeprint', () => flushSync(() => setPrinting(true)), done);
    addEventListener('afterprint', () => setPrinting(false), done);
    return () => done.abort();
  }, []);
  return isPrinting;
}

/** Ties a `Viewport` to its three elements, and says which rows of the list to draw. */
export function useViewport(list: RowList, wraps: boolean, follows: boolean, isPrinting: boolean) {
  const scrollerRef = useRef<HTMLDivElement>(null);
  const canvasRef = useRef<HTMLDivElement>(null);
  const sheetRef = useRef<HTMLDivElement>(null);
  const viewportRef = useRef<Viewport>(null);
  const [drawn, setDrawn] = useState(() => drawnAtFirst(list));

  useLayoutEffect(() => {
    const [scroller, canvas, sheet] = [scrollerRef.current, canvasRef.current, sheetRef.current];
    if (!scroller || !canvas || !sheet) return;
    const viewport = (viewportRef.current ??= new Viewport(scroller, canvas, sheet, setDrawn));
    if (isPrinting) return;

    // Drawn within the event, so that no frame is painted with a hole in it.
    const onScroll = () => flushSync(() => viewport.scrolled());
    const observer = new ResizeObserver(() => viewport.resized());
    scroller.addEventListener('scroll', onScroll, { passive: true });
    observer.observe(scroller);
    return () => {
      scroller.removeEventListener('scroll', onScroll);
      observer.disconnect();
      viewport.stop();
    };
  }, [isPrinting]);

  // Apart from the above: a new observer reports at once, and that could undo a scroll as a text grows.
  useLayoutEffect(() => {
    if (!isPrinting) viewportRef.current?.show(list, wraps, follows);
  }, [list, wraps, follows, isPrinting]);

  useLayoutEffect(() => viewportRef.current?.place(drawn), [drawn]);

  const { first, end } = isPrinting ? { first: 0, end: MOST_PRINTED_ROWS } : drawn;
  const shown = { first: Math.min(first, list.count), end: Math.min(end, list.count) };
  return { scrollerRef, canvasRef, sheetRef, viewportRef, ...shown };
}
