// Splits a terminal's input into text and controls. The input may be cut anywhere.

export interface Listener {
  text(text: string): void;
  /** One control character. */
  control(character: string): void;
  /** `ESC [`, its parameters, and then the command. */
  sequence(parameters: string, command: string): void;
  /** What follows the ESC of any other escape. */
  escape(command: string): void;
  /** What an operating system command holds. */
  command(content: string): void;
}

const TEXT = /[^\0-\x1f\x7f-\x9f]+/y;
const ESCAPE = /\x1b(?:\[([0-?]{0,256})([ -/]{0,4}[@-~])|([ -/]{0,4}[0-~]))/y;
const UNFINISHED = /\x1b(?:\[[0-?]{0,256})?[ -/]{0,4}$/y;

/** OSC, DCS, APC, PM, SOS, and the window title of screen and tmux. */
const STRING_STARTS = new Set(']P_^Xk');
const STRING_END = /[\x07\x18\x1a\x1b\x9c\r\n]/g;
/** A longer string is an image or the like, and is skipped without being kept. */
const LONGEST_STRING = 8192;

export class Parser {
  /** The start of an escape or of a surrogate pair, whose end is yet to come. */
  #held = '';
  #string: { kind: string; content: string } | null = null;

  constructor(private readonly listener: Listener) {}

  write(piece: string): void {
    let input = this.#held + piece;
    this.#held = /[\ud800-\udbff]/.test(input.slice(-1)) ? input.slice(-1) : '';
    if (this.#held) input = input.slice(0, -1);

    for (let at = 0; at < input.length;) {
      if (this.#string) at = this.#readString(this.#string, input, at);
      else if (input[at] === '\x1b') at = this.#readEscape(input, at);
      else at = this.#readText(input, at);
    }
  }

  #readText(input: string, at: number): number {
    TEXT.lastIndex = at;
    if (!TEXT.test(input)) {
      this.listener.control(input.charAt(at));
      return at + 1;
    }
    const end = TEXT.lastIndex;
    this.listener.text(input.slice(at, end));
    return end;
  }

  #readEscape(input: string, at: number): number {
    UNFINISHED.lastIndex = ESCAPE.lastIndex = at;
    const [found = '\x1b', parameters = '', sequence, escape] = ESCAPE.exec(input) ?? [];
    if (sequence) this.listener.sequence(parameters, sequence);
    else if (UNFINISHED.test(input)) {
      this.#held = input.slice(at) + this.#held;
      return input.length;
    } else if (escape && STRING_STARTS.has(escape)) this.#string = { kind: escape, content: '' };
    else if (escape) this.listener.escape(escape);
    return at + found.length;
  }

  /**
   * A terminal would wait for ever for the end of a string. Here one that is still open at the end of
   * its line was none, and shows as text.
   */
  #readString(string: { kind: string; content: string }, input: string, at: number): number {
    STRING_END.lastIndex = at;
    const end = STRING_END.exec(input)?.index ?? input.length;
    if (string.content.length <= LONGEST_STRING) string.content += input.slice(at, end);
    if (end === input.length) return end;

    this.#string = null;
    const { kind, content } = string;
    if (content.length > LONGEST_STRING) return end;
    if (input[end] === '\r' || input[end] === '\n') {
      for (let from = 0; from < content.length;) from = this.#readText(content, from);
    } else if (kind === ']') this.listener.command(content);
    return end;
  }
}
