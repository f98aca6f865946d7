import { randomUUID } from 'node:crypto';
import { LRUCache } from 'lru-cache';

const MAX_PASTES = 10_000;
const SKETCH_BITS = 1024;

interface Tally {
  fetches: number;
  /** Made only on the second fetch, since most pastes never have one. */
  sketch: Uint8Array<ArrayBuffer> | null;
}

/** The same on every instance, and scattered even for neighbouring addresses. */
function bitOf(address: string): number {
  let mixed = 0;
  for (let at = 0; at < address.length; at++) {
    mixed = Math.imul(mixed ^ address.charCodeAt(at), 0x9e3779b1);
    mixed ^= mixed >>> 15;
  }
  return (Math.imul(mixed, 0x85ebca6b) >>> 16) % SKETCH_BITS;
}

/** Linear counting: good to a few thousand, and it keeps no address. Sketches combine by OR. */
export function estimateAddresses(sketches: Uint8Array[]): number {
  let clear = 0;
  for (let bit = 0; bit < SKETCH_BITS; bit++) {
    if (sketches.every((sketch) => ((sketch[bit >> 3] ?? 0) & (1 << (bit & 7))) === 0)) clear++;
  }
  return Math.round(-SKETCH_BITS * Math.log(Math.max(1, clear) / SKETCH_BITS));
}

/** A paste's bytes, by any route, or its page. */
export type Fetched = 'raw' | 'page';

export const countsPages = (tallyName: string) => tallyName.startsWith('page.');

/** What this instance has served of each paste in one hour, and to about how many addresses. */
export class FetchTally {
  /** Its counts are saved under this. */
  readonly name: string;
  hour: number | null = null;
  private readonly tallies = new LRUCache<string, Tally>({ max: MAX_PASTES });

  constructor(fetched: Fetched) {
    this.name = `${fetched}.${randomUUID()}`;
  }

  note(pasteId: string, address: string): void {
    const tally = this.tallies.get(pasteId);
    if (!tally) return void this.tallies.set(pasteId, { fetches: 1, sketch: null });
    tally.fetches++;
    const bit = bitOf(address);
    const sketch = (tally.sketch ??= new Uint8Array(SKETCH_BITS / 8));
    sketch[bit >> 3] = (sketch[bit >> 3] ?? 0) | (1 << (bit & 7));
  }

  busiest(count: number) {
    return [...this.tallies]
      .flatMap(([pasteId, { fetches, sketch }]) => (sketch ? { pasteId, fetches, sketch } : []))
      .sort((a, b) => b.fetches - a.fetches)
      .slice(0, count);
  }

  startHour(hour: number): void {
    if (this.hour !== null) this.tallies.clear();
    this.hour = hour;
  }
}
