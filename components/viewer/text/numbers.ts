/** Typed arrays pass between threads without being copied, but cannot grow. This one can. */
export class NumberList {
  #items = new Uint32Array(256);
  length = 0;

  push(value: number): void {
    if (this.length === this.#items.length) {
      const larger = new Uint32Array(this.length * 2);
      larger.set(this.#items);
      this.#items = larger;
    }
    this.#items[this.length++] = value;
  }

  copy(): NumberList {
    const copy = new NumberList();
    copy.#items = this.#items.slice(0, this.length + 256);
    copy.length = this.length;
    return copy;
  }

  toArray(): Uint32Array {
    return this.#items.slice(0, this.length);
  }
}

/** How many of `0 … count - 1` pass `test`, which must hold up to some point and then no more. */
export function countWhile(count: number, test: (index: number) => boolean): number {
  let [low, high] = [0, count];
  while (low < high) {
    const middle = (low + high) >>> 1;
    if (test(middle)) low = middle + 1;
    else high = middle;
  }
  return low;
}

export function countUpTo(sorted: Uint32Array, value: number): number {
  return countWhile(sorted.length, (index) => (sorted[index] ?? 0) <= value);
}

export function clamp(value: number, least: number, most: number): number {
  return Math.max(least, Math.min(most, value));
}
