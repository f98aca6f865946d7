// Millions of rows are taller than a browser lets an element be, so the scroll bar is squeezed.
// A drag of it lands in proportion. A short scroll moves the rows by just that much, or the wheel
// would skip some, and the scroll bar is put right once the scrolling stops.
import { clamp } from '../text/numbers';

/** Firefox's limit is about 17 million pixels, and Chromium's 33 million before zooming. */
export const TALLEST_PX = 6_000_000;
/** Nothing is squeezed this near to either end, so that the rows and the scroll bar end together. */
const EDGE_PX = 50_000;
const SHORT_SCROLL_PX = 2000;

/** The height of all the rows, and of the room that they are seen in. */
export interface Extent {
  rows: number;
  view: number;
}

/** `top` is how far down the rows the view starts. */
export interface Position {
  scrollTop: number;
  top: number;
}

function rangesOf({ rows, view }: Extent) {
  const lastScroll = Math.max(0, Math.min(rows, TALLEST_PX) - view);
  return { lastScroll, hidden: Math.max(0, rows - TALLEST_PX) };
}

const shareOf = (px: number, last: number) =>
  clamp((px - EDGE_PX) / Math.max(1, last - 2 * EDGE_PX), 0, 1);

export function positionAt(wanted: number, extent: Extent): Position {
  const { lastScroll, hidden } = rangesOf(extent);
  const top = clamp(wanted, 0, lastScroll + hidden);
  return { top, scrollTop: top - Math.round(hidden * shareOf(top, lastScroll + hidden)) };
}

export function afterScroll(before: Position, scrollTop: number, extent: Extent): Position {
  const { lastScroll, hidden } = rangesOf(extent);
  const moved = scrollTop - before.scrollTop;
  const isShort = Math.abs(moved) < SHORT_SCROLL_PX && scrollTop > 0 && scrollTop < lastScroll - 1;
  const inProportion = scrollTop + Math.round(hidden * shareOf(scrollTop, lastScroll));
  return { scrollTop, top: isShort && hidden > 0 ? before.top + moved : inProportion };
}
