import { encodeName } from '../files/names';

/** The viewer neither writes nor applies a longer one. */
export const LONGEST_FILTER = 200;
const MOST_CONTEXT_LINES = 100;

/** Written as `filter=TEXT`, with any of `regex`, `case` and `context=3`. */
export interface Filter {
  text: string;
  isRegex: boolean;
  matchCase: boolean;
  context: number;
}

/**
 * What follows the # of a paste's link: any of `key=KEY`, `file=NAME`, a filter and `L10-L20`,
 * joined by `&`.
 */
export interface Fragment {
  key: string | null;
  file?: string;
  lines: { from: number; to: number } | null;
  /** The lines are those of formatted JSON or of a terminal, and not of the source. */
  formatted?: boolean;
  filter?: Filter;
}

export function parseFragment(hash: string): Fragment {
  const fragment: Fragment = { key: null, lines: null };
  const parts = hash.replace(/^#/, '');
  for (const part of parts.split('&')) {
    if (part.startsWith('key=')) fragment.key = part.slice('key='.length);
    if (part.startsWith('file='))
      fragment.file = new URLSearchParams(part.replaceAll('+', '%2B')).get('file') ?? undefined;
    const [, first, last = first] = /^L([1-9]\d{0,8})(?:-L?([1-9]\d{0,8}))?$/.exec(part) ?? [];
    if (first === undefined) continue;
    const ends = [Number(first), Number(last)];
    fragment.lines = { from: Math.min(...ends), to: Math.max(...ends) };
  }
  const named = new URLSearchParams(parts);
  if (fragment.lines && named.has('formatted')) fragment.formatted = true;
  const text = named.get('filter');
  if (text) {
    const context = Math.min(Number(/^\d+$/.exec(named.get('context') ?? '')), MOST_CONTEXT_LINES);
    fragment.filter = { text, isRegex: named.has('regex'), matchCase: named.has('case'), context };
  }
  return fragment;
}

/** With its #, or empty. */
export function formatFragment({ key, file, filter, lines, formatted }: Partial<Fragment>): string {
  const parts = [];
  if (key) parts.push(`key=${key}`);
  if (file) parts.push(`file=${encodeName(file)}`);
  if (filter) parts.push(new URLSearchParams({ filter: filter.text }));
  if (filter?.isRegex) parts.push('regex');
  if (filter?.matchCase) parts.push('case');
  if (filter?.context) parts.push(`context=${filter.context}`);
  if (lines) parts.push(lines.from === lines.to ? `L${lines.from}` : `L${lines.from}-L${lines.to}`);
  if (lines && formatted) parts.push('formatted');
  return parts.length > 0 ? `#${parts.join('&')}` : '';
}
