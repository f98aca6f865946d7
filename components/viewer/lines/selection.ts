// The browser's own selection does the work. The rows that hold its two ends stay in the page when
// they scroll away, and a copy is cut from the text, between the offsets that those ends stand for.
import { rowEnd, type Rows, rowStart } from '../text/rows';

export function rowElementOf(node: Node | null): HTMLElement | null {
  const element = node instanceof Element ? node : node?.parentElement;
  return element?.closest<HTMLElement>('.row') ?? null;
}

function offsetOf(rows: Rows, sheet: HTMLElement, node: Node, offset: number): number {
  const before = new Range();
  const element = rowElementOf(node);
  if (element) {
    const row = Number(element.dataset.row);
    before.setStart(element, 0);
    before.setEnd(node, offset);
    return Math.min(rowStart(rows, row) + before.toString().length, rowEnd(rows, row));
  }
  if (node === sheet) {
    const next = sheet.children[offset];
    if (next?.matches('.row')) return offsetOf(rows, sheet, next, 0);
  }
  before.setStart(sheet, 0);
  before.setEnd(sheet, 1);
  return before.comparePoint(node, offset) <= 0 ? 0 : rows.text.length;
}

/** The offsets in the text that are selected, or null if the selection is elsewhere. */
export function selectedOffsets(rows: Rows, sheet: HTMLElement): [number, number] | null {
  const selection = getSelection();
  if (!selection || selection.isCollapsed) return null;
  // Firefox makes a range of each stretch between two unselectable gutters.
  const [first, last] = [selection.getRangeAt(0), selection.getRangeAt(selection.rangeCount - 1)];
  if (!first.intersectsNode(sheet) && !last.intersectsNode(sheet)) return null;
  return [
    offsetOf(rows, sheet, first.startContainer, first.startOffset),
    offsetOf(rows, sheet, last.endContainer, last.endOffset),
  ];
}

/**
 * A drag that leaves the text by its top or bottom scrolls it, and is let go over a toolbar. The
 * browser then selects all the way to that toolbar, so this draws the end back to what is in view.
 */
export function endDragInView(scroller: HTMLElement): void {
  const selection = getSelection();
  const { anchorNode, focusNode } = selection ?? {};
  const anchor = rowElementOf(anchorNode ?? null);
  if (!selection || !anchor || !focusNode || rowElementOf(focusNode)) return;

  const view = scroller.getBoundingClientRect();
  const inView = [...scroller.querySelectorAll('.row:not(.parked) code')].filter((code) => {
    const { top, bottom } = code.getBoundingClientRect();
    return bottom > view.top && top < view.bottom;
  });
  const around = new Range();
  around.selectNode(anchor);
  const isForward = around.comparePoint(focusNode, selection.focusOffset) >= 0;
  const end = inView.at(isForward ? -1 : 0);
  if (end) selection.extend(end, isForward ? end.childNodes.length : 0);
}

/** From the edge before the first row to the edge after the last, which are always in the page. */
export function selectAll(sheet: HTMLElement): void {
  const [start, end] = [sheet.firstChild?.firstChild, sheet.lastChild?.firstChild];
  if (start && end) getSelection()?.setBaseAndExtent(start, 0, end, 1);
}
