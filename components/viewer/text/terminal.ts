// Plays a log as a terminal would, one line at a time. Moves between lines are ignored, so every
// line keeps its number.
import { applySgr } from './sgr';
import { PLAIN, RunList, type Style } from './styles';

/** A control sequence, an operating system command, any other escape, or a single control. */
const CONTROL =
  /\x1b\[([0-?]*)[ -/]*([@-~])|\x1b\][^\x07\x1b]*(?:\x07|\x1b\\)|\x1b[ -/]*[0-~]|[\r\x07\x08]/g;

/** A few bytes may ask for a column far away, and must not get a line that long. */
const WIDEST_JUMP = 200;

class Line {
  cells: string[] = [];
  styles: Style[] = [];
  column = 0;

  constructor(public style: Style) {}

  write(text: string): void {
    for (const character of text) {
      while (this.cells.length < this.column) this.#put(this.cells.length, ' ', PLAIN);
      this.#put(this.column++, character, this.style);
    }
  }

  obey([control, parameters = '', command]: RegExpExecArray): void {
    const amount = Number.parseInt(parameters) || 0;
    const steps = Math.max(1, amount);
    if (control === '\r') this.column = 0;
    else if (control === '\b') this.#move(this.column - 1);
    else if (command === 'm' && /^[\d;:]*$/.test(parameters)) {
      this.style = applySgr(this.style, parameters);
    } else if (command === 'G') this.#move(steps - 1);
    else if (command === 'C') this.#move(this.column + steps);
    else if (command === 'D') this.#move(this.column - steps);
    else if (command === 'K') this.#erase(amount);
  }

  #put(column: number, character: string, style: Style): void {
    this.cells[column] = character;
    this.styles[column] = style;
  }

  #move(column: number): void {
    this.column = Math.max(0, Math.min(column, Math.max(this.column, WIDEST_JUMP)));
  }

  #erase(part: number): void {
    if (part === 1) {
      const end = Math.min(this.column + 1, WIDEST_JUMP);
      this.cells.fill(' ', 0, end);
      this.styles.fill(PLAIN, 0, end);
    } else {
      this.cells.length = Math.min(this.cells.length, part === 0 ? this.column : 0);
      this.#move(Math.min(this.column, Math.max(this.cells.length, WIDEST_JUMP)));
    }
  }
}

export function playTerminal(source: string): { text: string; runs: Uint32Array } {
  const runs = new RunList();
  let style = PLAIN;
  let offset = 0;

  const shown = source.split('\n').map((written) => {
    if (!/[\x1b\r\x07\x08]/.test(written)) {
      runs.set(offset, style);
      offset += written.length + 1;
      return written;
    }
    const line = new Line(style);
    let at = 0;
    for (const control of written.matchAll(CONTROL)) {
      line.write(written.slice(at, control.index));
      line.obey(control);
      at = control.index + control[0].length;
    }
    line.write(written.slice(at));

    line.cells.forEach((cell, column) => {
      runs.set(offset, line.styles[column] ?? PLAIN);
      offset += cell.length;
    });
    offset++;
    style = line.style;
    return line.cells.join('');
  });
  return { text: shown.join('\n'), runs: runs.toArray() };
}
