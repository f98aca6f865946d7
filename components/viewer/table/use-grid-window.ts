import { useEffect, useEffectEvent, useLayoutEffect, useRef, useState } from 'react';
import { flushSync } from 'react-dom';
import { clamp, countUpTo } from '../text/numbers';
import { afterScroll, type Position, positionAt, TALLEST_PX } from './row-scroll';

/** As in table.css. */
export const ROW_PX = 28;
const OVERSCAN_ROWS = 8;
const OVERSCAN_PX = 200;
const SETTLE_MS = 200;
/** A table this small is drawn whole, which suits screen readers and selecting. */
const WHOLE_CELLS = 1000;

/** A place among the rows on show. Row -1 is the header. */
export interface Spot {
  row: number;
  column: number;
}

const range = (first: number, end: number) =>
  Array.from({ length: Math.max(0, end - first) }, (_, at) => first + at);

/** Says which cells to draw. `edges` has each column's left edge, and then the table's right edge. */
export function useGridWindow(rows: Uint32Array, edges: Uint32Array) {
  const gridRef = useRef<HTMLDivElement>(null);
  const headRef = useRef<HTMLDivElement>(null);
  const [view, setView] = useState({ scrollTop: 0, top: 0, left: 0, width: 0, height: 0 });
  // A scroll's event can come before React has drawn the scroll that caused it.
  const latest = useRef<Position>(view);
  const [count, columnCount, gutter] = [rows.length, edges.length - 1, edges[0] ?? 0];

  const roomIn = (grid: HTMLElement) => grid.clientHeight - (headRef.current?.offsetHeight ?? 0);
  const extentIn = (grid: HTMLElement) => ({ rows: count * ROW_PX, view: roomIn(grid) });

  function show(grid: HTMLElement, position: Position): void {
    latest.current = position;
    setView({ ...position, left: grid.scrollLeft, width: grid.clientWidth, height: roomIn(grid) });
  }

  function scrollTo(top: number, left?: number): void {
    const grid = gridRef.current;
    if (!grid) return;
    const position = positionAt(top, extentIn(grid));
    grid.scrollTo({ top: position.scrollTop, left });
    // The browser may have rounded it.
    const { scrollTop } = grid;
    show(grid, { scrollTop, top: position.top + scrollTop - position.scrollTop });
  }

  const follow = useEffectEvent((grid: HTMLElement) => {
    show(grid, afterScroll(latest.current, grid.scrollTop, extentIn(grid)));
  });
  const settle = useEffectEvent(() => count * ROW_PX > TALLEST_PX && scrollTo(latest.current.top));
  const toStart = useEffectEvent(() => scrollTo(0));

  useLayoutEffect(() => toStart(), [rows]);
  useEffect(() => {
    const grid = gridRef.current;
    if (!grid) return;
    let settling: ReturnType<typeof setTimeout> | undefined;
    function onScroll(this: HTMLElement): void {
      // Drawn within the event, so that no frame is painted with a hole in it.
      flushSync(() => follow(this));
      clearTimeout(settling);
      settling = setTimeout(() => settle(), SETTLE_MS);
    }
    const observer = new ResizeObserver(() => follow(grid));
    observer.observe(grid);
    grid.addEventListener('scroll', onScroll, { passive: true });
    return () => {
      grid.removeEventListener('scroll', onScroll);
      observer.disconnect();
      clearTimeout(settling);
    };
  }, []);

  const rowAt = (px: number) => Math.floor(px / ROW_PX);
  const columnAt = (px: number) => clamp(countUpTo(edges, px) - 1, 0, columnCount - 1);
  const isWhole = (count + 1) * columnCount <= WHOLE_CELLS;
  const firstRow = isWhole ? 0 : clamp(rowAt(view.top) - OVERSCAN_ROWS, 0, count);
  const endRow = isWhole ? count : Math.min(count, rowAt(view.top + view.height) + OVERSCAN_ROWS);

  return {
    gridRef,
    headRef,
    isWhole,
    drawnRows: range(firstRow, endRow),
    drawnColumns: isWhole
      ? range(0, columnCount)
      : range(
          columnAt(view.left - OVERSCAN_PX),
          columnAt(view.left + view.width + OVERSCAN_PX) + 1,
        ),
    height: Math.min(count * ROW_PX, TALLEST_PX),
    /** Where the first drawn row goes. */
    y: firstRow * ROW_PX - Math.round(view.top - view.scrollTop),
    pageRows: Math.max(1, rowAt(view.height) - 1),
    firstInView: {
      row: Math.min(count - 1, Math.ceil(view.top / ROW_PX)),
      column: columnAt(view.left + gutter),
    },
    reveal({ row, column }: Spot): void {
      const grid = gridRef.current;
      if (!grid) return;
      const [from, to] = [edges[column] ?? 0, edges[column + 1] ?? 0];
      const { top } = latest.current;
      const nearest = clamp(top, (row + 1) * ROW_PX - roomIn(grid), row * ROW_PX);
      const left = Math.min(from - gutter, Math.max(grid.scrollLeft, to - grid.clientWidth));
      scrollTo(row < 0 ? top : nearest, left);
    },
  };
}
