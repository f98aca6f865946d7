// Finds the lines that an embed shows, holding little more than those in memory.
import { PastewellError } from '@/lib/shared/errors';
import type { Excerpt } from '@/lib/shared/pages/embed';
import type { LineRange } from '@/lib/shared/paste/line-range';
import { countOf } from '@/lib/shared/units/count';

export const MOST_LINES = 500;
export const MOST_CHARACTERS = 50_000;
const LEAD_IN_CHARACTERS = 16_000;

/** Each call reads the text afresh. */
export type ReadText = () => AsyncIterable<string> | Iterable<string>;

async function readFrom(read: ReadText, from: number, lineBreak: string) {
  let [line, before, rest, isStartKept] = [1, '', '', true];
  for await (const part of read()) {
    let at = 0;
    while (line < from && at < part.length) {
      const end = part.indexOf(lineBreak, at);
      at = end < 0 ? part.length : end + 1;
      if (end >= 0) line++;
    }
    isStartKept &&= before.length + at <= LEAD_IN_CHARACTERS;
    before = (before + part.slice(0, at)).slice(-LEAD_IN_CHARACTERS);
    rest += part.slice(at);
    if (rest.length > MOST_CHARACTERS) break;
  }
  const leadIn = isStartKept ? before : before.slice(before.indexOf(lineBreak) + 1);
  const passed = before === '' || before.endsWith(lineBreak) ? line - 1 : line;
  return { lineBreak, passed, leadIn, rest, hasBreak: line > 1 || rest.includes(lineBreak) };
}

/** `readUpTo` is the size, in words, at which `read` stops short of the end of the text. */
export async function excerptOf(
  read: ReadText,
  range: LineRange | null,
  readUpTo?: string,
): Promise<Excerpt> {
  const { from, to } = range ?? { from: 1, to: Infinity };
  // As in `lineBreakOf`, a lone CR ends a line only where there is no LF.
  const byLf = await readFrom(read, from, '\n');
  const { lineBreak, passed, leadIn, rest } = byLf.hasBreak
    ? byLf
    : await readFrom(read, from, '\r');
  if (rest === '' && from > 1) {
    const why = readUpTo
      ? `An embed reaches only the first ${readUpTo} of a text.`
      : `The text has ${countOf(passed, 'line')}.`;
    throw new PastewellError('not_found', `There is no line ${from} to show. ${why}`);
  }

  const all = rest.split(new RegExp(`(?<=${lineBreak})`));
  const wanted = all.slice(0, to - from + 1);
  let [count, length] = [0, 0];
  for (const line of wanted.slice(0, MOST_LINES)) {
    if ((length += line.length) > MOST_CHARACTERS) break;
    count++;
  }
  // Only a line that is too long by itself is cut in two.
  const text =
    count > 0 ? wanted.slice(0, count).join('') : rest.slice(0, MOST_CHARACTERS).toWellFormed();
  return {
    text,
    lines: { from, to: from + Math.max(count, 1) - 1 },
    leadIn,
    isCut: count < wanted.length || (readUpTo !== undefined && from + count <= to),
  };
}
