// Finds lines in a text's own bytes, numbered as the viewer numbers them. See `lineBreakOf`.
import { formatCount, countOf } from '../units/count';
import type { LineRange } from './line-range';

export const [LF, CR] = [0x0a, 0x0d];

/** In every other charset a break is one byte, which is never part of another character. */
const WIDE_UNITS: Record<string, { width: number; lowByte: number }> = {
  'utf-16le': { width: 2, lowByte: 0 },
  'utf-16be': { width: 2, lowByte: 1 },
  'utf-32le': { width: 4, lowByte: 0 },
  'utf-32be': { width: 4, lowByte: 3 },
};

/** Counts up to `most` of the character `code`, and gives the offset just past the last one. */
export function scanBreaks(bytes: Uint8Array, charset: string, code: number, most = Infinity) {
  const { width, lowByte } = WIDE_UNITS[charset] ?? { width: 1, lowByte: 0 };
  let [count, end] = [0, 0];
  for (let at = 0; at + width <= bytes.length && count < most; at += width) {
    if (bytes[at + lowByte] !== code) continue;
    let sum = 0;
    for (let byte = at; byte < at + width; byte++) sum += bytes[byte] ?? 0;
    if (sum !== code) continue;
    count++;
    end = at + width;
  }
  return { count, end };
}

export function noSuchLine(line: number, total: number): string {
  return `There is no line ${formatCount(line)}: the text has ${countOf(total, 'line')}.`;
}

/** The exact bytes of some lines, with their breaks. They are empty if `from` is past `total`. */
export function cutLines<Bytes extends Uint8Array>(
  bytes: Bytes,
  charset: string,
  { from, to }: LineRange,
) {
  const code = scanBreaks(bytes, charset, LF, 1).count > 0 ? LF : CR;
  const { count, end } = scanBreaks(bytes, charset, code);
  const total = count + Number(end < bytes.length);
  const endOf = (line: number) =>
    line >= total ? bytes.length : scanBreaks(bytes, charset, code, line).end;
  return { bytes: bytes.subarray(endOf(from - 1), endOf(to)) as Bytes, total };
}
