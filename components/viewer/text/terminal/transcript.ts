// The lines that a terminal has finished with, packed as a sheet holds them.
import { NumberList } from '../numbers';
import { indexRows, rowOfLine } from '../rows';
import { hasBidi, type Sheet } from '../sheet';
import { PLAIN, RunList } from '../styles';
import { githubMarkerIn, Groups } from './groups';
import { GAP, Line, type Pen, TAB, TAB_COLUMNS } from './line';
import { Numbering } from './numbering';
import type { Slot } from './screen';

/**
 * A few bytes can move the cursor far. The gaps that it leaves get this many characters at first, and
 * so many more for each one written. Past that, a gap is one space, and a skipped line is left out.
 */
const [FIRST_ROOM, ROOM_PER_CHARACTER, ROOM_FOR_A_LINE] = [100_000, 4, 40];

export class Transcript {
  #text = '';
  #lineCount = 0;
  /** How many lines of the screen have been added, whether or not they show. */
  #position = 0;
  #room = FIRST_ROOM;
  #runs = new RunList();
  #groups = new Groups();
  #numbering = new Numbering();
  #hyperlinks = new NumberList();
  #addresses = '';
  #link: string | undefined;

  copy(): Transcript {
    const copy = new Transcript();
    copy.#text = this.#text;
    copy.#lineCount = this.#lineCount;
    copy.#position = this.#position;
    copy.#room = this.#room;
    copy.#runs = this.#runs.copy();
    copy.#groups = this.#groups.copy();
    copy.#numbering = this.#numbering.copy();
    copy.#hyperlinks = this.#hyperlinks.copy();
    copy.#addresses = this.#addresses;
    copy.#link = this.#link;
    return copy;
  }

  add(slot: Slot, isEnded = true): void {
    const position = this.#position++;
    if (!slot && !this.#spend(ROOM_FOR_A_LINE)) return;
    const line = slot ?? new Line();
    const written = line.cells.join('');
    const github = line.marker ? null : githubMarkerIn(written);
    const marker = line.marker ?? github?.marker;
    if (marker) this.#groups.add(marker, this.#lineCount);
    const isBare = written.slice(github?.to).trim() === '';
    if (marker && !marker.starts && isBare) return;

    this.#numbering.note(position, this.#lineCount);
    const shown = github ? without(line, github.from, github.to) : line;
    const title = marker && isBare ? marker.name : '';
    const text = this.#spell(shown, github || /[\0\t]/.test(written) ? null : written) + title;
    const ends = isEnded && !line.wraps;
    this.#text += ends ? `${text}\n` : text;
    if (ends) this.#lineCount++;
  }

  /** `positions` has, for each line of the source, the line of the screen that it was written to. */
  toSheet(positions: Uint32Array): Sheet {
    const rows = indexRows(this.#text);
    const lineAt = this.#numbering.reader();
    const last = Math.max(1, this.#lineCount + Number(!this.#text.endsWith('\n')));
    const shownLines = positions.map((at) => Math.min(lineAt(at) + 1, last));
    return {
      ...rows,
      hasBidi: hasBidi(this.#text),
      runs: this.#runs.toArray(),
      isTerminal: true,
      groups: this.#groups.toArray((line) => rowOfLine(rows, line + 1)),
      shownLines: shownLines.every((line, at) => line === at + 1) ? undefined : shownLines,
      hyperlinks: this.#hyperlinks.toArray(),
      addresses: this.#addresses,
    };
  }

  #spend(room: number): boolean {
    if (room > this.#room) return false;
    this.#room -= room;
    return true;
  }

  /** Notes a line's pens, and gives its text. That is `known` where the line has no gaps or tabs. */
  #spell({ cells, pens }: Line, known: string | null): string {
    const parts: string[] = [];
    let offset = this.#text.length;
    let pen: Pen | undefined;
    for (let at = 0, end; at < cells.length; at = end) {
      let part = cells[at] ?? '';
      end = at + 1;
      if (part === GAP) {
        while (cells[end] === GAP) end++;
        if (end === cells.length) break;
        part = ' '.repeat(this.#spend(end - at) ? end - at : 1);
      } else if (part === TAB) {
        while (cells[end] === TAB && end % TAB_COLUMNS > 0) end++;
        // A tab that still reaches its stop stays one, so that it is copied as one.
        if (end % TAB_COLUMNS > 0) part = ' '.repeat(end - at);
      } else this.#room += ROOM_PER_CHARACTER;
      if (pens[at] !== pen) this.#takeUp((pen = pens[at] ?? PLAIN), offset);
      if (known === null) parts.push(part);
      offset += part.length;
    }
    return known ?? parts.join('');
  }

  #takeUp(pen: Pen, offset: number): void {
    this.#runs.set(offset, pen);
    if (pen.link === this.#link) return;
    this.#link = pen.link;
    this.#hyperlinks.push(offset);
    this.#hyperlinks.push(this.#addresses.length);
    // A link can be broken into many parts, and each repeats its address.
    if (pen.link && this.#spend(pen.link.length >> 2)) this.#addresses += pen.link;
  }
}

/** A line less the text between two offsets, in which each character has one cell. */
function without({ cells, pens }: Line, from: number, to: number): Line {
  let column = 0;
  for (let offset = 0; offset < from; column++) offset += cells[column]?.length ?? 1;
  const line = new Line();
  line.cells.push(...cells);
  line.pens.push(...pens);
  line.delete(column, to - from);
  return line;
}
