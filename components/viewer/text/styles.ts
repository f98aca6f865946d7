import { countWhile, NumberList } from './numbers';

/** The bits of a style's `flags`, from the lowest. Each is also the name of a CSS class. */
export const FLAG_NAMES = ['bold', 'dim', 'italic', 'underline', 'inverse', 'struck', 'changed'];
export const [BOLD, DIM, ITALIC, UNDERLINE, INVERSE, STRUCK, CHANGED] = [1, 2, 4, 8, 16, 32, 64];

/** A colour is 0 for none, 1 to 16 for the terminal's own, or this bit and 0xRRGGBB. */
export const RGB = 1 << 24;

export interface Style {
  flags: number;
  ink: number;
  paper: number;
}

export const PLAIN: Style = { flags: 0, ink: 0, paper: 0 };

const RUN_FIELDS = 4;

/** Packs "from this offset on, this style" into numbers, since a log may have a million of them. */
export class RunList {
  #numbers = new NumberList();
  #current = PLAIN;

  set(offset: number, style: Style): void {
    const { flags, ink, paper } = this.#current;
    if (style.flags === flags && style.ink === ink && style.paper === paper) return;
    this.#current = style;
    for (const value of [offset, style.flags, style.ink, style.paper]) this.#numbers.push(value);
  }

  copy(): RunList {
    const copy = new RunList();
    copy.#numbers = this.#numbers.copy();
    copy.#current = this.#current;
    return copy;
  }

  toArray(): Uint32Array {
    return this.#numbers.toArray();
  }
}

/** The style at an offset, and the offset at which it ends. */
export function runAt(runs: Uint32Array, offset: number): { style: Style; end: number } {
  const begun = countWhile(runs.length / RUN_FIELDS, (n) => (runs[n * RUN_FIELDS] ?? 0) <= offset);
  const next = begun * RUN_FIELDS;
  const [flags = 0, ink = 0, paper = 0] = begun === 0 ? [] : runs.subarray(next - 3, next);
  return { style: { flags, ink, paper }, end: runs[next] ?? Infinity };
}
