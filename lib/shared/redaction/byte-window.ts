import { KIB } from '../units/size';
import type { Finding, Masker } from './masker';
import { type Reading, readingOf } from './readings';

/** How many bytes are masked at a time. */
export const STEP_BYTES = 32 * KIB;
/** Twice as far as the detector looks for a secret's name, so that a cut word changes nothing. */
const CONTEXT_CHARACTERS = 4 * KIB;
/** The longest secret, which is a private key, and its context. */
const LOOKAHEAD_CHARACTERS = 36 * KIB;

export function joinBytes(pieces: Uint8Array[]): Uint8Array<ArrayBuffer> {
  const joined = new Uint8Array(pieces.reduce((sum, { length }) => sum + length, 0));
  let at = 0;
  for (const piece of pieces) {
    joined.set(piece, at);
    at += piece.length;
  }
  return joined;
}

/** Told of the stretch of `text` that is let out, and of what was found up to its end. */
export type Watcher = (text: string, from: number, to: number, findings: Finding[]) => void;

/** Slides along some bytes, and lets them out masked. Any byte that is not masked stays as it was. */
export class ByteWindow {
  /** The end of what was let out, as context, and then from `heldFrom` what is held. */
  text = '';
  heldFrom = 0;
  #held: Uint8Array[] = [];
  /** The start of a character, which is held but not yet in the text. */
  #unread: Uint8Array = new Uint8Array();
  readonly #reading: Reading;

  constructor(
    private readonly masker: Masker,
    charset: string,
    private readonly watch?: Watcher,
  ) {
    this.#reading = readingOf(charset);
  }

  /** Takes up to `STEP_BYTES`. Lets out only what is too far back for anything later to change. */
  add(bytes: Uint8Array): Uint8Array {
    this.#read(bytes, false);
    if (this.text.length - this.heldFrom < LOOKAHEAD_CHARACTERS + STEP_BYTES / 2)
      return new Uint8Array();
    let cut = this.text.length - LOOKAHEAD_CHARACTERS;
    const findings = this.masker.find(this.text, cut + CONTEXT_CHARACTERS);
    for (const { start, end } of findings) if (start < cut) cut = Math.max(cut, end);
    return this.#letOut(cut, findings);
  }

  /** Lets out the text up to the place that `choose` gives, or to the start of a finding that spans it. */
  release(choose: (window: this, findings: Finding[]) => number): Uint8Array {
    const findings = this.masker.find(this.text);
    let cut = choose(this, findings);
    for (const { start, end } of findings.toReversed()) if (end > cut) cut = Math.min(cut, start);
    return cut > this.heldFrom ? this.#letOut(cut, findings) : new Uint8Array();
  }

  end(): Uint8Array {
    this.#read(new Uint8Array(), true);
    const masked = this.#letOut(this.text.length, this.masker.find(this.text));
    return joinBytes([masked, ...this.#held.splice(0)]);
  }

  #read(bytes: Uint8Array, isLast: boolean): void {
    const unread = joinBytes([this.#unread, bytes]);
    const text = this.#reading.read(unread, isLast);
    this.#held.push(unread.subarray(this.#unread.length));
    this.#unread = unread.subarray(this.#reading.byteLength(text));
    this.text += text;
  }

  #letOut(cut: number, all: Finding[]): Uint8Array {
    const { text, heldFrom } = this;
    const findings = all.filter(({ start, end }) => start < cut && end > heldFrom);
    this.watch?.(text, heldFrom, cut, findings);

    const held = joinBytes(this.#held);
    let [character, byte] = [heldFrom, 0];
    const takeUpTo = (end: number) => {
      const from = byte;
      byte += this.#reading.byteLength(text.slice(character, end));
      character = end;
      return held.subarray(from, byte);
    };
    const pieces: Uint8Array[] = [];
    for (const { start, end, insert } of this.masker.mask(findings, heldFrom)) {
      pieces.push(takeUpTo(start), this.#reading.encodeAscii(insert));
      takeUpTo(end);
    }
    pieces.push(takeUpTo(cut));

    this.#held = [held.subarray(byte)];
    this.heldFrom = Math.min(cut, CONTEXT_CHARACTERS);
    this.text = text.slice(cut - this.heldFrom);
    return joinBytes(pieces);
  }
}
