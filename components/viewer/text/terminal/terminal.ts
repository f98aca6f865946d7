// Plays a log, and shows what a terminal would leave. Unlike a terminal, it keeps what a cleared
// screen held, and takes a line feed to start a line, as the terminal's driver would have made it.
import { clamp, NumberList } from '../numbers';
import type { Sheet } from '../sheet';
import { PLAIN } from '../styles';
import { gitlabMarkerAtEnd } from './groups';
import { COLUMNS, GAP, type Pen, TAB, TAB_COLUMNS, widthOf } from './line';
import { Parser } from './parser';
import { Screen } from './screen';
import { applySgr } from './sgr';
import { Transcript } from './transcript';

/** A few bytes may ask for a column far away, and must not get a line that long. */
const WIDEST_JUMP = 200;
const LONGEST_MARKER = 512;
const ALTERNATE_SCREEN = /^\?(?:.*;)?(?:47|1047|1049)(?:;|$)/;
const HYPERLINK = /^8;[^;]*;(?:(https?:\/\/[^\s\p{C}]+)$)?/iu;

export class Terminal {
  readonly #transcript = new Transcript();
  readonly #main = new Screen((line) => this.#transcript.add(line));
  #screen = this.#main;
  #column = 0;
  #pen: Pen = PLAIN;
  /** The cursor was sent to the top left corner, and nothing has been written since. */
  #isHome = false;
  /** The end of the text since the last control, in which a GitLab marker would be. */
  #recent = '';
  /** Where each line of the source was written, and where the current one has been so far. */
  readonly #positions = new NumberList();
  #position: number | null = null;

  readonly #parser = new Parser({
    text: (text) => this.#print(text),
    control: (character) => this.#control(character),
    sequence: (parameters, command) => this.#sequence(parameters, command),
    escape: (command) => this.#escape(command),
    command: (content) => {
      const found = HYPERLINK.exec(content);
      if (found) this.#pen = { ...this.#pen, link: found[1] };
    },
  });

  /** Takes the next piece of the log, which may end anywhere. */
  write(text: string): this {
    this.#parser.write(text);
    return this;
  }

  /** What shows so far. It shares no array with the terminal, so a worker can hand it over. */
  sheet(): Sheet {
    const transcript = this.#transcript.copy();
    const screen = this.#screen;
    // A full-screen program that is still running shows below the log.
    const lines = screen === this.#main ? screen.lines : [...this.#main.lines, ...screen.lines];
    const isEnded = screen.isPastText;
    lines.forEach((line, at) => transcript.add(line, isEnded || at < lines.length - 1));
    const positions = this.#positions.copy();
    if (this.#position !== null) positions.push(this.#position);
    return transcript.toSheet(positions.toArray());
  }

  #print(text: string): void {
    this.#moveTo(this.#column);
    let { line } = this.#screen;
    for (const character of text) {
      const width = widthOf(character);
      if (width === 0 && line.combine(this.#column, character)) continue;
      if (this.#column + (width || 1) > COLUMNS) line = this.#wrap();
      line.put(this.#column, character, width || 1, this.#pen);
      this.#column += width || 1;
    }
    this.#recent = (this.#recent + text).slice(-LONGEST_MARKER);
    this.#position = this.#main.position;
    this.#isHome = false;
  }

  #wrap() {
    this.#screen.line.wraps = true;
    this.#newLine();
    return this.#screen.line;
  }

  #newLine(): void {
    this.#screen.lineFeed();
    this.#column = 0;
  }

  #control(character: string): void {
    if (character === '\n') {
      this.#positions.push(this.#position ?? this.#main.position);
      this.#position = null;
      this.#newLine();
    } else if (character === '\r') {
      this.#takeMarker();
      this.#column = 0;
    } else if (character === '\t') this.#tab();
    else if (character === '\b') this.#moveTo(this.#column - 1);
    else if (character === '\v' || character === '\f') this.#screen.lineFeed();
    this.#recent = '';
  }

  #tab(): void {
    this.#moveTo(this.#column);
    if (this.#column >= COLUMNS) this.#wrap();
    const { line } = this.#screen;
    line.padTo(this.#column, GAP);
    this.#column += TAB_COLUMNS - (this.#column % TAB_COLUMNS);
    line.padTo(this.#column, TAB);
  }

  /** Each marker gets a line of its own, which the title then fills. */
  #takeMarker(): void {
    const found = gitlabMarkerAtEnd(this.#recent);
    if (!found) return;
    const { line } = this.#screen;
    line.erase(Math.max(0, this.#column - found.length));
    if (line.marker || line.cells.length > 0) this.#newLine();
    this.#screen.line.marker = found.marker;
  }

  /** The cursor stays within its line, or within the first columns. */
  #moveTo(column: number): void {
    this.#column = clamp(column, 0, Math.max(this.#screen.width, WIDEST_JUMP));
  }

  #escape(command: string): void {
    const screen = this.#screen;
    this.#recent = '';
    if (command === '7') {
      screen.saved = { position: screen.position, column: this.#column, pen: this.#pen };
    } else if (command === '8') {
      const { position, column = 0, pen = PLAIN } = screen.saved ?? {};
      screen.returnTo(position);
      this.#column = column;
      this.#pen = { ...pen, link: this.#pen.link };
    } else if (command === 'D') screen.lineFeed();
    else if (command === 'E') this.#newLine();
    else if (command === 'M') screen.reverseLineFeed();
    else if (command === 'c') {
      this.#screen = this.#main;
      this.#main.clear();
      this.#main.setRegion(0);
      this.#column = 0;
      this.#pen = PLAIN;
    }
  }

  #sequence(parameters: string, command: string): void {
    this.#recent = '';
    if (/[<-?]/.test(parameters)) {
      const isSwitch = (command === 'h' || command === 'l') && ALTERNATE_SCREEN.test(parameters);
      if (isSwitch) this.#showAlternate(command === 'h');
    } else if (command === 'm') {
      const { link } = this.#pen;
      const style = applySgr(this.#pen, parameters);
      this.#pen = link ? { ...style, link } : style;
    } else {
      const [first = 0, second = 0] = parameters.split(';', 2).map((it) => parseInt(it) || 0);
      this.#obey(command, first, second);
    }
  }

  #obey(command: string, first: number, second: number): void {
    const [screen, column, count] = [this.#screen, this.#column, Math.max(1, first)];
    if ('EFLM'.includes(command)) this.#column = 0;
    switch (command) {
      case 'A':
      case 'F':
        return screen.moveBy(-count);
      case 'B':
      case 'E':
      case 'e':
        return screen.moveBy(count);
      case 'C':
      case 'a':
        return this.#moveTo(column + count);
      case 'D':
        return this.#moveTo(column - count);
      case 'G':
      case '`':
        return this.#moveTo(count - 1);
      case 'H':
      case 'f':
        screen.moveTo(count - 1);
        this.#isHome = true;
        return this.#moveTo(second - 1);
      case 'd':
        return screen.moveTo(count - 1);
      case 'J':
        return this.#eraseInDisplay(first);
      case 'K':
        return this.#eraseInLine(first);
      case 'X':
        return screen.line.erase(column, column + count);
      case '@':
        return screen.line.insert(column, Math.min(count, WIDEST_JUMP));
      case 'P':
        return screen.line.delete(column, count);
      case 'L':
        return screen.shiftLines(count);
      case 'M':
        return screen.shiftLines(-count);
      case 'S':
        return screen.scrollUp(count);
      case 'T':
        return screen.scrollDown(count);
      case 'r':
        if (screen.setRegion(count - 1, second > 0 ? second - 1 : undefined)) this.#column = 0;
        return;
      case 's':
        return this.#escape('7');
      case 'u':
        return this.#escape('8');
    }
  }

  #eraseInLine(part: number): void {
    if (part > 2) return;
    const [from, to] = [part === 0 ? this.#column : 0, part === 1 ? this.#column + 1 : Infinity];
    this.#screen.line.erase(from, to);
  }

  #eraseInDisplay(part: number): void {
    const screen = this.#screen;
    // Node and BusyBox clear the screen by going home and erasing all that is below.
    const isAll = part === 0 && this.#isHome && screen.row === 0 && this.#column === 0;
    if (part === 2 || isAll) return screen.clear();
    this.#eraseInLine(part);
    if (part === 0) screen.eraseBelow();
    if (part === 1) screen.eraseAbove();
  }

  #showAlternate(isShown: boolean): void {
    if (isShown === (this.#screen !== this.#main)) return;
    if (isShown) {
      this.#escape('7');
      this.#screen = new Screen();
      this.#screen.moveTo(this.#main.row);
    } else {
      this.#screen = this.#main;
      this.#escape('8');
    }
  }
}

export const playTerminal = (source: string): Sheet => new Terminal().write(source).sheet();
