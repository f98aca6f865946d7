import { eastAsianWidth } from 'get-east-asian-width';
import { PLAIN, type Style } from '../styles';
import type { Marker } from './groups';

/** What a character is written with. */
export interface Pen extends Style {
  /** The address of a terminal hyperlink. */
  link?: string;
}

/** A cell that was skipped or erased, one that a tab passed over, and the second of a wide character. */
export const [GAP, TAB, SECOND_HALF] = ['\0', '\t', ''];
export const TAB_COLUMNS = 8;
/**
 * A log does not say how wide its terminal was. This one wraps so late only to bound the work on a
 * line, and the parts are joined again.
 */
export const COLUMNS = 2048;

const JOINS_PREVIOUS = /[\p{Mn}\p{Me}\p{Cf}\u1160-\u11ff]/u;

/** How many columns a character takes. */
export function widthOf(character: string): number {
  if (character < '\u0300') return 1;
  return JOINS_PREVIOUS.test(character) ? 0 : eastAsianWidth(character.codePointAt(0) ?? 0);
}

/** One line of the screen, as a cell for each column. */
export class Line {
  readonly cells: string[] = [];
  readonly pens: Pen[] = [];
  /** It ran out of columns, and goes on in the next. */
  wraps = false;
  marker?: Marker;

  put(column: number, character: string, width: number, pen: Pen): void {
    if (column < this.cells.length) {
      this.#splitAt(column);
      this.#splitAt(column + width);
    } else this.padTo(column, GAP);
    this.cells[column] = character;
    this.pens[column] = pen;
    if (width === 1) return;
    this.cells[column + 1] = SECOND_HALF;
    this.pens[column + 1] = pen;
  }

  /** Adds an accent or the like to the character before a column. False if there is none. */
  combine(column: number, mark: string): boolean {
    const at = column - (this.cells[column - 1] === SECOND_HALF ? 2 : 1);
    const base = this.cells[at];
    if (base === undefined || base === GAP || base === TAB) return false;
    this.cells[at] = base + mark;
    return true;
  }

  padTo(column: number, filler: string): void {
    while (this.cells.length < column) {
      this.cells.push(filler);
      this.pens.push(PLAIN);
    }
  }

  erase(from: number, to = Infinity): void {
    this.#splitAt(from);
    this.#splitAt(to);
    if (to < this.cells.length) {
      this.cells.fill(GAP, from, to);
      this.pens.fill(PLAIN, from, to);
    } else if (from < this.cells.length) {
      this.cells.length = this.pens.length = from;
      this.wraps = false;
    }
  }

  insert(column: number, count: number): void {
    if (column >= this.cells.length) return;
    this.#splitAt(column);
    this.cells.splice(column, 0, ...Array<string>(count).fill(GAP));
    this.pens.splice(column, 0, ...Array<Pen>(count).fill(PLAIN));
    this.erase(COLUMNS);
  }

  delete(column: number, count: number): void {
    this.#splitAt(column);
    this.#splitAt(column + count);
    this.cells.splice(column, count);
    this.pens.splice(column, count);
  }

  /** A wide character that loses one half loses both. */
  #splitAt(column: number): void {
    if (column >= this.cells.length || this.cells[column] !== SECOND_HALF) return;
    this.cells.fill(GAP, column - 1, column + 1);
    this.pens.fill(PLAIN, column - 1, column + 1);
  }
}
