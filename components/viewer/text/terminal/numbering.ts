import { countUpTo, NumberList } from '../numbers';

/** Which line shows each line of the screen. It holds only the places at which they fall out of step. */
export class Numbering {
  #lag = 0;

  constructor(
    private readonly positions = new NumberList(),
    private readonly lines = new NumberList(),
  ) {}

  copy(): Numbering {
    const copy = new Numbering(this.positions.copy(), this.lines.copy());
    copy.#lag = this.#lag;
    return copy;
  }

  note(position: number, line: number): void {
    if (position - line === this.#lag) return;
    this.#lag = position - line;
    this.positions.push(position);
    this.lines.push(line);
  }

  /** A position that does not show gets the next line that does. */
  reader(): (position: number) => number {
    const [positions, lines] = [this.positions.toArray(), this.lines.toArray()];
    if (positions.length === 0) return (position) => position;
    return (position) => {
      const next = countUpTo(positions, position);
      const lag = (positions[next - 1] ?? 0) - (lines[next - 1] ?? 0);
      return Math.min(position - lag, lines[next] ?? Infinity);
    };
  }
}
