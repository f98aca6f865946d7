// The lines that a cursor can still reach. A log does not say how tall its terminal was, so this one
// starts at the usual height and grows when a move shows that it was taller.
import { clamp } from '../numbers';
import { Line, type Pen } from './line';

const USUAL_HEIGHT = 24;
const TALLEST = 500;

/** Undefined where nothing has been written. */
export type Slot = Line | undefined;

export class Screen {
  /** Scrolled-off lines that a taller screen would still show, and then the screen's own. */
  #lines: Slot[] = [];
  /** Where in those the screen starts. */
  #top = 0;
  #height = USUAL_HEIGHT;
  #region: { first: number; last: number } | null = null;
  #retired = 0;
  /** The cursor's row, from 0 at the top of the screen. */
  #row = 0;
  /** Each screen has one saved cursor. */
  saved?: { position: number; column: number; pen: Pen };

  /** `retire` takes each line that goes out of reach. The alternate screen has none, and loses them. */
  constructor(private readonly retire?: (line: Slot) => void) {}

  get row(): number {
    return this.#row;
  }

  /** How many lines, retired or not, are above the cursor. */
  get position(): number {
    return this.#retired + this.#at;
  }

  /** The cursor's line. */
  get line(): Line {
    return this.#lines[this.#at] ?? this.#replace(this.#at, new Line());
  }

  /** How many columns of the cursor's line are in use. */
  get width(): number {
    return this.#lines[this.#at]?.cells.length ?? 0;
  }

  /** The cursor is below all that has been written. */
  get isPastText(): boolean {
    return this.#at >= this.#filled;
  }

  /** Those not yet retired, without the empty ones from the cursor's down. */
  get lines(): Slot[] {
    const filled = this.#filled;
    const lines = Array.from(this.#lines.slice(0, Math.max(this.#at, filled)));
    while (lines.length > filled && !lines.at(-1)) lines.pop();
    return lines;
  }

  moveTo(row: number): void {
    this.#row = clamp(row, 0, TALLEST - 1);
    this.#height = Math.max(this.#height, this.#row + 1);
  }

  moveBy(rows: number): void {
    const first = this.#row >= this.#first ? this.#first : 0;
    const last = this.#row <= this.#last ? this.#last : this.#height - 1;
    const row = this.#row + rows;
    if (row < 0) this.#reachUp(-row);
    this.#row = clamp(row, first, last);
  }

  lineFeed(): void {
    // An empty line that a line feed ends is part of the log, and not a gap.
    void this.line;
    if (this.#row === this.#last) this.scrollUp(1);
    else this.moveBy(1);
  }

  reverseLineFeed(): void {
    if (this.#row === this.#first) this.scrollDown(1);
    else this.moveBy(-1);
  }

  scrollUp(rows: number): void {
    if (this.#first > 0 || !this.retire) return this.#shift(this.#first, -rows);
    const count = Math.min(rows, this.#last + 1);
    const below = this.#top + this.#last + 1;
    if (below < this.#lines.length) this.#lines.splice(below, 0, ...Array<Slot>(count));
    this.#top += count;
    if (this.#top >= 2 * TALLEST) this.#retireUpTo(this.#top - TALLEST);
  }

  scrollDown(rows: number): void {
    this.#shift(this.#first, rows);
  }

  /** Inserts lines at the cursor, or deletes them if `rows` is negative. */
  shiftLines(rows: number): void {
    if (this.#row >= this.#first && this.#row <= this.#last) this.#shift(this.#row, rows);
  }

  /** Only these rows scroll from now on, down to the bottom if no last is given. False if too few. */
  setRegion(first: number, lastRow?: number): boolean {
    const last = Math.min(lastRow ?? this.#height - 1, TALLEST - 1);
    if (last <= first) return false;
    // apt keeps the bottom row for its progress bar, so a cursor further down means a shorter screen.
    const excess = first === 0 && this.retire ? this.#row - last : 0;
    if (excess > 0) this.#top += excess;
    this.#height = Math.max(this.#height, last + 1);
    this.#region = first === 0 && lastRow === undefined ? null : { first, last };
    this.#row = 0;
    return true;
  }

  /** Goes to the line at a position, or without one to the top. */
  returnTo(position?: number): void {
    const row = position === undefined ? 0 : position - this.#retired - this.#top;
    if (row < 0) this.#reachUp(-row);
    this.moveTo(row);
  }

  eraseAbove(): void {
    this.#lines.fill(undefined, this.#top, this.#at);
  }

  eraseBelow(): void {
    this.#lines.length = Math.min(this.#lines.length, this.#at + 1);
  }

  /** What was on the screen stays in the log, above a fresh one. */
  clear(): void {
    this.#retireUpTo(this.#filled);
    this.#lines = [];
    this.#top = 0;
  }

  get #at(): number {
    return this.#top + this.#row;
  }

  get #first(): number {
    return this.#region?.first ?? 0;
  }

  get #last(): number {
    return this.#region?.last ?? this.#height - 1;
  }

  /** How many lines there are up to the last that holds anything. */
  get #filled(): number {
    return this.#lines.findLastIndex((line) => line?.cells.length || line?.marker) + 1;
  }

  /** Takes back lines that had scrolled off, which a taller screen would still have shown. */
  #reachUp(rows: number): void {
    const more = this.#region ? 0 : Math.min(rows, this.#top, TALLEST - this.#height);
    this.#top -= more;
    this.#height += more;
  }

  #replace(at: number, line: Line): Line {
    while (this.#lines.length < at) this.#lines.push(undefined);
    return (this.#lines[at] = line);
  }

  /** Moves the rows from `row` to the end of the region down, or up if `rows` is negative. */
  #shift(row: number, rows: number): void {
    const [from, end] = [this.#top + row, this.#top + this.#last + 1];
    const count = Math.min(Math.abs(rows), end - from);
    const [removeAt, addAt] = rows > 0 ? [end - count, from] : [from, end - count];
    this.#lines.splice(removeAt, count);
    if (addAt < this.#lines.length) this.#lines.splice(addAt, 0, ...Array<Slot>(count));
  }

  #retireUpTo(end: number): void {
    for (let at = 0; at < end; at++) this.retire?.(this.#lines[at]);
    this.#lines.splice(0, end);
    this.#retired += end;
    this.#top -= end;
  }
}
