// Code and printed text, cut down to what a page can draw at once.
import { countOf } from '@/lib/shared/units/count';
import { indexRows, lineOfRow, rowAt, rowCount, type Rows, rowStart } from '../text/rows';
import { runAt, RunList } from '../text/styles';
import { playTerminal } from '../text/terminal/terminal';
import { type Content, note, type Tone } from './blocks';

/** Of a longer text, this much of each end is shown. */
const [END_ROWS, END_CHARACTERS] = [500, 50_000];
/** Past this many changes of colour, the rest of an end keeps the last. */
const MOST_RUNS = 4000;

function ends(rows: Rows, cut: (from: number, to: number) => Content): Content[] {
  const { length } = rows.text;
  const head = Math.min(END_ROWS, rowAt(rows, END_CHARACTERS));
  const tail = Math.max(rowCount(rows) - END_ROWS, rowAt(rows, length - END_CHARACTERS) + 1);
  if (rowCount(rows) <= 2 * END_ROWS && length <= 2 * END_CHARACTERS) return [cut(0, length)];
  const lines = lineOfRow(rows, tail) - lineOfRow(rows, head);
  const what = lines > 0 ? countOf(lines, 'line') : 'Part of a long line';
  return [
    cut(0, rowStart(rows, head)),
    note(`${what} left out here. The source has everything.`),
    cut(rowStart(rows, tail), length),
  ];
}

export function codeBlocks(source: string, language: string): Content[] {
  const rows = indexRows(source.replaceAll('\r\n', '\n'));
  return ends(rows, (from, to) => {
    return { kind: 'code', language, text: rows.text.slice(from, to).trimEnd() };
  });
}

function runsBetween(runs: Uint32Array | undefined, from: number, to: number): number[] {
  const kept = new RunList();
  for (let at = from, count = 0; runs && at < to && count < MOST_RUNS; count++) {
    const { style, end } = runAt(runs, at);
    kept.set(at - from, style);
    at = end;
  }
  return [...kept.toArray()];
}

/** As a terminal would leave it: in colour, and with only the last state of a progress bar. */
export function printedBlocks(printed: string, tone?: Tone): Content[] {
  const sheet = playTerminal(printed);
  if (sheet.text.trim() === '') return [];
  return ends(sheet, (from, to) => {
    const text = sheet.text.slice(from, to).trimEnd();
    return { kind: 'text', text, runs: runsBetween(sheet.runs, from, to), tone };
  });
}
