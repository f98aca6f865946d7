import { countWhile } from './numbers';
import { isContinued, rowEnd, rowStart } from './rows';
import type { Sheet } from './sheet';

export interface Link {
  from: number;
  to: number;
  href: string;
  /** Its text need not be its address. */
  isHyperlink?: boolean;
}

const LONGEST_ADDRESS = 4096;

/** A comma or a quote can be part of an address, but not where it divides a list of them. */
const PART = String.raw`(?:[\p{L}\p{N}\p{M}_.~:/?#@!$&*+=%^-]|[,;](?!https?:)|'(?=\p{L}))`;
const BRACKETED = String.raw`\(${PART}*\)|\[${PART}*\]|\{${PART}*\}`;
const ADDRESS = new RegExp(
  String.raw`https?://(?=[\p{L}\p{N}]|\[[\da-f:.]+\])(?:${PART}|${BRACKETED})+(?<![.,:;!?*])`,
  'giu',
);

/** The web addresses in a text, without the punctuation and brackets of the sentence around them. */
export function linksIn(text: string, offset = 0): Link[] {
  if (!text.includes('://')) return [];
  return Array.from(text.matchAll(ADDRESS), ({ 0: href, index }) => ({
    from: offset + index,
    to: offset + index + href.length,
    href,
  }));
}

/** A piece of a long line is read with the text around it, where its addresses may start and end. */
function writtenLinks(sheet: Sheet, row: number, start: number, end: number): Link[] {
  const { text } = sheet;
  if (!isContinued(sheet, row) && !isContinued(sheet, row + 1)) {
    return linksIn(text.slice(start, end), start);
  }
  const from = Math.max(0, start - LONGEST_ADDRESS);
  const around = text.slice(from, end + LONGEST_ADDRESS);
  // What touches either edge may be part of a longer address. So may the end of a page's first lines.
  const firstBreak = from === 0 ? 0 : around.search(/[\s"<>]|$/);
  return linksIn(around.slice(firstBreak), from + firstBreak).filter(
    ({ to, href }) => href.length <= LONGEST_ADDRESS && to < from + around.length,
  );
}

function hyperlinksBetween({ hyperlinks, addresses = '' }: Sheet, start: number, end: number) {
  const links: Link[] = [];
  if (!hyperlinks) return links;
  const begun = countWhile(hyperlinks.length / 2, (n) => (hyperlinks[2 * n] ?? 0) <= start);
  for (let at = 2 * Math.max(0, begun - 1); (hyperlinks[at] ?? end) < end; at += 2) {
    const [from = 0, first, to = end, last] = hyperlinks.subarray(at, at + 4);
    const href = addresses.slice(first, last);
    if (href) links.push({ from, to, href, isHyperlink: true });
  }
  return links;
}

/** The links that touch a row, in order, with offsets in the whole text. */
export function linksOfRow(sheet: Sheet, row: number): Link[] {
  const [start, end] = [rowStart(sheet, row), rowEnd(sheet, row)];
  const marked = hyperlinksBetween(sheet, start, end);
  const written = writtenLinks(sheet, row, start, end).filter(
    ({ from, to }) =>
      to > start && from < end && !marked.some((it) => it.from < to && it.to > from),
  );
  return [...marked, ...written].sort((a, b) => a.from - b.from);
}
