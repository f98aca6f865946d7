import { lineBreakOf } from '@/lib/shared/charsets/line-break';
import type { Category } from '@/lib/shared/redaction/levels';
import type { Edit } from '@/lib/shared/redaction/masker';
import { hintOf, withoutControls } from './in-worker';

/** Each category gets its share, so that a thousand IP addresses do not hide the one email. */
const LINES_FOR_EACH = 25;
const EDITS_IN_A_LINE = 8;
/** How much is shown on each side of a change. */
const NEAR_CHARACTERS = 40;
const COLOUR_CODE = /\x1b\[[\d;]{0,40}[mK]/g;

export interface ChangedLine {
  /** From 1. */
  line: number;
  /** Its name, among several. */
  file?: string;
  changes: { lead: string; removed: string; added: string }[];
  rest: string;
}

const shown = (text: string) => withoutControls(text.replace(COLOUR_CODE, ''));
const startOf = (text: string) =>
  shown(text.slice(0, NEAR_CHARACTERS)) + (text.length > NEAR_CHARACTERS ? '…' : '');
const endOf = (text: string) =>
  (text.length > NEAR_CHARACTERS ? '…' : '') + shown(text.slice(-NEAR_CHARACTERS));

function describe(text: string, from: number, to: number, edits: Edit[]) {
  const changes = edits.slice(0, EDITS_IN_A_LINE).map(({ category, start, end, insert }) => {
    const [lead, value] = [endOf(text.slice(from, start)), text.slice(start, end)];
    from = end;
    return { lead, removed: shown(category === 'secret' ? hintOf(value) : value), added: insert };
  });
  return { changes, rest: edits.length > EDITS_IN_A_LINE ? '…' : startOf(text.slice(from, to)) };
}

/** A sample of the lines that some edits change, and how many there are in all. */
export function changedLines(texts: { name?: string; text: string; edits: Edit[] }[]) {
  const lines: ChangedLine[] = [];
  const listed: Record<Category, number> = { secret: 0, ip: 0, email: 0, user: 0 };
  let lineCount = 0;
  for (const { name: file, text, edits } of texts) {
    const lineBreak = lineBreakOf(text);
    for (let [line, from, next] = [1, 0, 0]; next < edits.length; line++) {
      const found = text.indexOf(lineBreak, from);
      const [to, first] = [found < 0 ? text.length : found, next];
      while ((edits[next]?.start ?? Infinity) <= to) next++;
      const here = edits.slice(first, next);
      const categories = [...new Set(here.map(({ category }) => category))];
      if (here.length > 0) lineCount++;
      if (categories.some((category) => listed[category] < LINES_FOR_EACH)) {
        for (const category of categories) listed[category]++;
        // A private key may end on this line, and must not show as the lead of the next change.
        const start = Math.max(from, edits[first - 1]?.end ?? 0);
        lines.push({ line, file, ...describe(text, start, to, here) });
      }
      from = to + 1;
    }
  }
  return { lines, lineCount };
}
