import { markedCharset } from '../charsets/unicode';
import { ByteWindow, joinBytes, STEP_BYTES, type Watcher } from './byte-window';
import { type Counts, MASKED_AT, type RedactionLevel } from './levels';
import { Masker } from './masker';
import { afterWholeLines, afterWholeWords } from './safe-cuts';

export interface PassingSecret {
  kind: string;
  /** From 1. */
  line: number;
  likely?: true;
}

interface StreamOptions {
  /** Told of each secret that the level leaves unmasked. */
  onSecret?(secret: PassingSecret): void;
  /** The default is UTF-8, or UTF-16 or UTF-32 if the first bytes say so. */
  charset?: string;
}

/** Null until there are bytes enough to tell. */
function charsetAtStart(head: Uint8Array, named = 'utf-8'): string | null {
  const [first, second] = head;
  const mayBeWide = head.subarray(0, 2).some((byte) => byte === 0 || byte >= 0xfe);
  if (head.length < (mayBeWide ? 4 : 2)) return null;
  const isLittle = first !== 0 && second === 0 && head[2] !== 0 && head[3] === 0;
  const isBig = first === 0 && second !== 0 && head[2] === 0 && head[3] !== 0;
  return markedCharset(head) ?? (isLittle ? 'utf-16le' : isBig ? 'utf-16be' : named);
}

/** In UTF-16, a line break may end with a NUL. */
const mayEndLine = (bytes: Uint8Array) => [10, 13, 0].some((byte) => bytes.includes(byte));

/**
 * Masks bytes as they come, with the result of masking them whole however they are cut. It holds
 * back about 53,000 characters at most. At the level `none` it only watches, and holds back nothing.
 */
export class StreamRedactor {
  readonly #masker: Masker;
  #window: ByteWindow | null = null;
  #head: Uint8Array = new Uint8Array();
  readonly #breaks = { '\n': 0, '\r': 0 };

  constructor(
    private readonly level: RedactionLevel | 'none',
    private readonly options: StreamOptions = {},
  ) {
    this.#masker = new Masker(MASKED_AT[level], options.onSecret && true);
  }

  get counts(): Counts {
    return this.#masker.counts;
  }

  /** Gives what is safe to send now, which is usually every whole line. */
  push(bytes: Uint8Array): Uint8Array {
    const masked = this.#take(bytes);
    return this.level === 'none' ? bytes : masked;
  }

  /** For a pause in the input. Gives a prompt or a progress bar too, but for its unfinished word. */
  flush(): Uint8Array {
    return this.#passed(this.#window?.release(afterWholeWords) ?? new Uint8Array());
  }

  end(): Uint8Array {
    return this.#passed(this.#window?.end() ?? this.#head);
  }

  #passed(masked: Uint8Array): Uint8Array {
    return this.level === 'none' ? new Uint8Array() : masked;
  }

  #take(given: Uint8Array): Uint8Array {
    const bytes = this.#window ? given : (this.#head = joinBytes([this.#head, given]));
    if (!this.#window) {
      const charset = charsetAtStart(bytes, this.options.charset);
      if (charset === null) return new Uint8Array();
      const reports = this.options.onSecret && !this.#masker.categories.includes('secret');
      this.#window = new ByteWindow(this.#masker, charset, reports ? this.#report : undefined);
    }
    const pieces: Uint8Array[] = [];
    for (let at = 0; at < bytes.length; at += STEP_BYTES)
      pieces.push(this.#window.add(bytes.subarray(at, at + STEP_BYTES)));
    if (mayEndLine(bytes)) pieces.push(this.#window.release(afterWholeLines));
    return joinBytes(pieces);
  }

  readonly #report: Watcher = (text, from, to, findings) => {
    let at = from;
    const countUpTo = (end: number) => {
      for (; at < end; at++) {
        const character = text[at];
        if (character === '\n' || character === '\r') this.#breaks[character]++;
      }
    };
    const hasLineFeed = this.#breaks['\n'] > 0 || text.includes('\n');
    for (const finding of findings) {
      if (finding.category !== 'secret') continue;
      const { kind, likely, start } = finding;
      countUpTo(start);
      const line = this.#breaks[hasLineFeed ? '\n' : '\r'] + 1;
      this.options.onSecret?.({ kind, line, ...(likely && { likely }) });
    }
    countUpTo(to);
  };
}
