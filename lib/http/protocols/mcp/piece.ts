// One piece of a text, as numbered lines. The text comes in chunks, and no line is ever held whole.
import { setImmediate as nextTurn } from 'node:timers/promises';
import pLimit from 'p-limit';
import { withoutCodes } from '@/lib/pastes/search/words';
import { streamingDecoder } from '@/lib/shared/charsets/decode-text';
import { CR } from '@/lib/shared/paste/lines';
import { SECOND } from '@/lib/shared/units/duration';
import { KIB, MIB } from '@/lib/shared/units/size';

export const PIECE_BYTES = 32 * KIB;
const PIECE_LINES = 1000;
const LINE_CHARACTERS = 1000;
/** For a line that is asked for by itself. At three bytes each, they still fit in a piece. */
const LONE_LINE_CHARACTERS = 10_000;
/** One call searches no further, so that its cost is bounded even where nothing matches. */
const SEARCHED = { lines: 1_000_000, characters: 64 * MIB, ms: 5 * SECOND };

/** Part of how `tput` ends a colour. `withoutCodes` would leave a space for it. */
const USUAL_CHARACTER_SET = '\x1b(B';
/** What may be only the first half of a terminal's link or title, of another code, or of a CRLF. */
const UNFINISHED = /(?:\x1b[\]P_^X][^\x07\x1b\r\n]{0,4096}\x1b?|\x1b\[?[ -?]{0,260}|\r)$/;

/** However many searches are running, the event loop turns between any two chunks. */
const inTurn = pLimit(1);

export interface Wanted {
  from: number;
  /** The text has this line. */
  to: number;
  /** Where each line starts to be shown, counting from 1. */
  column?: number;
  grep?: string;
  /** Aborted once the reader has gone. */
  signal?: AbortSignal;
}

/** With LF for every line break, and with no terminal codes. */
export async function* plainChunks(
  chunks: AsyncIterable<Uint8Array> | Iterable<Uint8Array>,
  { charset, code, isStart }: { charset: string; code: number; isStart: boolean },
) {
  const decoder = streamingDecoder(charset, { stripBOM: isStart });
  const tidy = (text: string) =>
    withoutCodes(
      text.replaceAll(code === CR ? '\r' : '\r\n', '\n').replaceAll(USUAL_CHARACTER_SET, ''),
    );
  let held = '';
  for await (const chunk of chunks) {
    const text = held + decoder.write(Buffer.from(chunk));
    held = UNFINISHED.exec(text)?.[0] ?? '';
    yield tidy(text.slice(0, text.length - held.length));
    await inTurn(nextTurn);
  }
  yield tidy(held + (decoder.end() ?? ''));
}

export const alternativesIn = (grep: string) => grep.split(/\\?\|/).filter(Boolean);

/** With every character escaped, it cannot backtrack. */
function patternOf(grep: string): RegExp {
  const escaped = alternativesIn(grep).map((text) => text.replace(/[$()*+./?[\\\]^{}]/g, '\\$&'));
  return new RegExp(escaped.join('|'), 'iu');
}

/** The part of a line that is to be shown: from a column, or around its first match. */
class Line {
  private length = 0;
  private kept = '';
  isWanted: boolean;

  constructor(
    private readonly width: number,
    private skipped: number,
    private readonly pattern: RegExp | null,
  ) {
    this.isWanted = pattern === null;
  }

  add(part: string): void {
    const { width, length } = this;
    this.length += part.length;
    if (this.isWanted) {
      const start = Math.max(0, this.skipped - length);
      this.kept += part.slice(start, start + width - this.kept.length);
      return;
    }
    // What was kept is searched again, since a match may lie across two parts.
    const text = this.kept + part;
    const match = this.pattern?.exec(text);
    let start = Math.max(0, text.length - width);
    if (match) start = match.index + match[0].length <= width ? 0 : match.index - width / 2;
    this.isWanted = Boolean(match);
    this.kept = text.slice(start, start + width);
    this.skipped += start;
  }

  show(number: number) {
    const { skipped, length } = this;
    const kept = this.kept.replace(/[\ud800-\udbff]$/, '');
    const end = skipped + kept.length;
    const isCut = kept.length < length;
    const span = skipped < length ? `${skipped + 1}-${end}` : 'none';
    const note = isCut ? ` [characters ${span} of ${length}]` : '';
    // As bytes, so that it does not keep alive the chunk that it was cut from.
    const row = Buffer.from(`${number}${note}: ${kept}`);
    return { row, isCut, nextColumn: end < length ? end + 1 : null };
  }
}

export interface Piece {
  rows: string[];
  /** The last line that was looked at. */
  last: number;
  hasCutLines: boolean;
  /** Where the last row's line goes on. */
  nextColumn: number | null;
}

/** `texts` starts at the start of line `from`. */
export async function readPiece(texts: AsyncIterable<string>, wanted: Wanted): Promise<Piece> {
  const { from, column = 1, grep } = wanted;
  const to = Math.min(wanted.to, from + SEARCHED.lines - 1);
  const pattern = grep === undefined ? null : patternOf(grep);
  const width = from === to ? LONE_LINE_CHARACTERS : LINE_CHARACTERS;
  const newLine = () => new Line(width, column - 1, pattern);
  const piece: Piece = { rows: [], last: from - 1, hasCutLines: false, nextColumn: null };
  const deadline = performance.now() + SEARCHED.ms;
  let [line, room, searched, isSpent] = [newLine(), PIECE_BYTES, 0, false];

  /** False once the piece is done. */
  function endLine(): boolean {
    if (line.isWanted) {
      const { row, isCut, nextColumn } = line.show(piece.last + 1);
      if ((room -= row.length + 1) < 0) return false;
      piece.rows.push(row.toString());
      piece.hasCutLines ||= isCut;
      piece.nextColumn = nextColumn;
    }
    line = newLine();
    return ++piece.last < to && piece.rows.length < PIECE_LINES && !isSpent;
  }

  for await (const text of texts) {
    if (wanted.signal?.aborted) return piece;
    searched += text.length;
    isSpent = searched > SEARCHED.characters || performance.now() > deadline;
    let start = 0;
    for (let end; (end = text.indexOf('\n', start)) >= 0; start = end + 1) {
      line.add(text.slice(start, end));
      if (!endLine()) return piece;
    }
    line.add(text.slice(start));
  }
  endLine();
  return piece;
}
