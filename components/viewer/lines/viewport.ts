// Decides which rows are drawn, and stands them between two spacers in place of the rest.
//
// A spacer's height is only an estimate: wrapped rows vary, and millions of rows must be squeezed
// under the tallest element that a browser allows. So a short scroll keeps a drawn row exactly
// where it was and lets the upper spacer drift, a long one lands in proportion, and the drift is
// taken out once scrolling has stopped, when moving the scroll position interrupts nothing.
import { clamp } from '../text/numbers';
import type { RowList } from './row-list';

/** As in styles/lines.css. */
export const LINE_PX = 20;
const CHARACTER_PX = 7.8;
/** Firefox's limit is about 17 million pixels, and Chromium's 33 million before zooming. */
const TALLEST_PX = 6_000_000;
const OVERSCAN_PX = 600;
const OVERSCAN_CHARACTERS = 12_000;
const SETTLE_MS = 200;
const SAMPLED_ROWS = 200;

/** A text this short is drawn whole, which suits screen readers and the browser's own find. */
const [WHOLE_ROWS, WHOLE_CHARACTERS] = [400, 32_000];

export interface Drawn {
  first: number;
  end: number;
}

function isShort({ count, rows }: RowList): boolean {
  return count <= WHOLE_ROWS && rows.text.length <= WHOLE_CHARACTERS;
}

/** All that a reader without JavaScript gets, so a preview must always count as short. */
export function drawnAtFirst(list: RowList): Drawn {
  return { first: 0, end: isShort(list) ? list.count : 0 };
}

/** A row to hold still, and how far it is below the top of the view. */
interface Anchor {
  row: number;
  y: number;
}

export class Viewport {
  /** The text grows, and the reader is at its end. */
  isFollowing = false;
  #follows = false;
  /** The scroll position when that was last judged. */
  #judgedAt = 0;
  #list: RowList | null = null;
  #wraps = false;
  #drawn: Drawn = { first: 0, end: 0 };
  /** The height that a spacer gives each row it stands for. */
  #unit = LINE_PX;
  #above = 0;
  #anchor: Anchor = { row: 0, y: 0 };
  #attended = 0;
  #pending: 'drift' | 'settle' | null = null;
  #settling: ReturnType<typeof setTimeout> | undefined;

  /** `draw` must lead to a call of `place` once those rows are in the page. */
  constructor(
    private readonly scroller: HTMLElement,
    private readonly canvas: HTMLElement,
    private readonly sheet: HTMLElement,
    private readonly draw: (drawn: Drawn) => void,
  ) {}

  /** The first row in view. */
  get topRow(): number {
    return this.#anchor.row;
  }

  /** The row that the reader last went to, if it is still in view, or else the first that is. */
  get readingRow(): number {
    return this.isInView(this.#attended) ? this.#attended : this.topRow;
  }

  isInView(row: number): boolean {
    const box = this.sheet
      .querySelector(`[data-row="${row}"]:not(.parked)`)
      ?.getBoundingClientRect();
    const view = this.scroller.getBoundingClientRect();
    // A wrapped row can be taller than the room that is left under it.
    return (
      box !== undefined &&
      box.top >= view.top &&
      Math.min(box.bottom, box.top + view.height / 2) <= view.bottom
    );
  }

  /** While this row is in view, it is the one that stays put as other rows come or go. */
  attendTo(row: number): void {
    this.#attended = row;
    this.isFollowing = false;
  }

  show(list: RowList, wraps: boolean, follows: boolean): void {
    if (follows !== this.#follows) this.isFollowing = this.#follows = follows;
    // A scroll's event comes a frame after it, and the text may grow in between.
    else if (this.isFollowing && this.scroller.scrollTop < this.#judgedAt) this.#judgeFollowing();
    // The text must not slide away under a selection that is being dragged.
    if (this.sheet.matches(':active') && !getSelection()?.isCollapsed) this.isFollowing = false;
    const anchor = this.#list ? this.#attendedAnchor(this.#list, list) : this.#topAnchor();
    this.#anchor = anchor ?? this.#anchor;
    this.#list = list;
    this.#wraps = wraps;
    this.resized();
  }

  resized(): void {
    const list = this.#list;
    if (!list) return;
    const samples = Math.min(list.count, SAMPLED_ROWS);
    let height = 0;
    for (let n = 0; n < samples; n++) {
      height += this.#heightAt(list, Math.floor((n * list.count) / samples));
    }
    this.#unit = samples === 0 ? LINE_PX : Math.min(height / samples, TALLEST_PX / list.count);
    if (this.isFollowing) this.scrollTo(list.rowAt(list.count - 1), 0);
    else this.#drawAround(this.#anchor, 'settle');
  }

  /** Brings a row to `y` pixels below the top of the view. */
  scrollTo(row: number, y: number): void {
    this.#drawAround({ row, y }, 'settle');
  }

  scrolled(): void {
    const list = this.#list;
    if (!list || this.#pending) return;
    clearTimeout(this.#settling);
    this.#settling = setTimeout(() => this.#settle(), SETTLE_MS);

    const { scrollTop, scrollHeight, clientHeight } = this.scroller;
    if (scrollTop !== this.#judgedAt) this.#judgeFollowing();
    const { first, end } = this.#drawn;
    const anchor = this.#topAnchor();
    if (scrollTop <= 0 && first > 0) return this.scrollTo(0, LINE_PX);
    if (scrollTop + clientHeight >= scrollHeight - 1 && end < list.count) {
      return this.scrollTo(list.rowAt(list.count - 1), 0);
    }
    if (!anchor) {
      const index = clamp(Math.floor(scrollTop / this.#unit), 0, list.count - 1);
      const y = this.#yOf(this.sheet) - this.#above + index * this.#unit;
      return this.#drawAround({ row: list.rowAt(index), y }, 'drift');
    }

    this.#anchor = anchor;
    const needed = this.#rowsAround(list, anchor, 0.4);
    if (needed.first < first || needed.end > end) this.#drawAround(anchor, 'drift');
  }

  place(drawn: Drawn): void {
    if (drawn !== this.#drawn || !this.#pending) return;
    const how = this.#pending;
    this.#pending = null;
    this.#position(how);
  }

  stop(): void {
    clearTimeout(this.#settling);
  }

  #heightAt(list: RowList, index: number): number {
    if (!this.#wraps) return LINE_PX;
    const columns = Math.max(10, this.scroller.clientWidth / CHARACTER_PX - 8);
    return Math.max(1, Math.ceil(list.lengthAt(index) / columns)) * LINE_PX;
  }

  #rowsAround(list: RowList, { row, y }: Anchor, overscan: number): Drawn {
    if (isShort(list)) return drawnAtFirst(list);

    /** Walks until the view is covered, and then on into the overscan. */
    const walk = (from: number, step: 1 | -1, viewPx: number) => {
      let [index, px, characters] = [from, -viewPx, 0];
      while (index >= 0 && index < list.count && px < OVERSCAN_PX * overscan) {
        if (px > LINE_PX) characters += list.lengthAt(index);
        if (characters > OVERSCAN_CHARACTERS * overscan) break;
        px += this.#heightAt(list, index);
        index += step;
      }
      return { index, uncovered: Math.max(0, -px) };
    };
    const at = clamp(list.indexOf(row), 0, list.count - 1);
    const down = walk(at, 1, this.scroller.clientHeight - Math.min(y, 0));
    // Near the end there is nothing to scroll to, so the view reaches further up instead.
    const up = walk(at - 1, -1, Math.max(y, down.uncovered));
    return { first: Math.max(0, up.index + 1), end: Math.min(list.count, down.index) };
  }

  #drawAround(anchor: Anchor, how: 'drift' | 'settle'): void {
    if (!this.#list) return;
    this.#anchor = anchor;
    this.#pending = how;
    this.#drawn = this.#rowsAround(this.#list, anchor, 1);
    // Were the page to shrink while rows are swapped, the browser would move the scroll position.
    this.canvas.style.minHeight = `${this.scroller.scrollHeight}px`;
    this.draw(this.#drawn);
  }

  #yOf(element: Element): number {
    return element.getBoundingClientRect().top - this.scroller.getBoundingClientRect().top;
  }

  #drawnRows(): HTMLElement[] {
    return [...this.sheet.querySelectorAll<HTMLElement>('.row:not(.parked)')];
  }

  /** Null when the view has left the drawn rows behind. */
  #topAnchor(): Anchor | null {
    const { top } = this.scroller.getBoundingClientRect();
    const found = this.#drawnRows().find((row) => row.getBoundingClientRect().bottom > top);
    if (!found || this.#yOf(found) >= this.scroller.clientHeight) return null;
    return { row: Number(found.dataset.row), y: this.#yOf(found) };
  }

  /** Worked out, since the rows of the earlier list have already left the page. */
  #attendedAnchor(earlier: RowList, list: RowList): Anchor | null {
    const row = this.#attended;
    if (earlier.rows !== list.rows || !earlier.has(row) || !list.has(row)) return null;
    const end = earlier.indexOf(row);
    let [index, y] = [earlier.indexOf(this.#anchor.row), this.#anchor.y];
    // With nothing changed between them, the row at the top keeps its place more exactly.
    const top = this.#anchor.row;
    if (list.has(top) && list.indexOf(row) - list.indexOf(top) === end - index) return null;
    while (index < end && y < this.scroller.clientHeight) y += this.#heightAt(earlier, index++);
    return index === end && y < this.scroller.clientHeight ? { row, y } : null;
  }

  #setAbove(px: number): void {
    this.#above = px;
    this.sheet.style.marginTop = `${px}px`;
  }

  #settle(): void {
    const anchor = this.#topAnchor();
    if (!anchor || this.#pending) return;
    this.#anchor = anchor;
    this.#position('settle');
  }

  #position(how: 'drift' | 'settle'): void {
    const list = this.#list;
    if (!list) return;
    const { first, end } = this.#drawn;
    const index = clamp(list.indexOf(this.#anchor.row), first, end - 1);
    const element = this.#drawnRows()[index - first];
    const misplacement = () => (element ? this.#yOf(element) - this.#anchor.y : 0);
    const ideal = Math.round(first * this.#unit);

    this.sheet.style.marginBottom = `${Math.round((list.count - end) * this.#unit)}px`;
    this.#setAbove(ideal);
    const drifted = ideal - misplacement();
    if (how === 'drift' && first > 0 && drifted > 0) this.#setAbove(drifted);
    this.canvas.style.minHeight = '';
    if (Math.abs(misplacement()) >= 1) this.scroller.scrollTop += misplacement();
    this.#anchor = this.#topAnchor() ?? this.#anchor;
    this.#judgeFollowing();
  }

  #judgeFollowing(): void {
    if (!this.#follows) return;
    const { scrollTop, scrollHeight, clientHeight } = this.scroller;
    this.#judgedAt = scrollTop;
    this.isFollowing = scrollTop + clientHeight >= scrollHeight - 2;
    this.scroller.toggleAttribute('data-left-end', !this.isFollowing);
  }
}
