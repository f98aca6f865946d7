import { encodeName } from '../files/names';

/** What follows the # of a paste's link: any of `key=KEY`, `file=NAME` and `L10-L20`, joined by `&`. */
export interface Fragment {
  key: string | null;
  file?: string;
  lines: { from: number; to: number } | null;
}

export function parseFragment(hash: string): Fragment {
  const fragment: Fragment = { key: null, lines: null };
  for (const part of hash.replace(/^#/, '').split('&')) {
    if (part.startsWith('key=')) fragment.key = part.slice('key='.length);
    if (part.startsWith('file='))
      fragment.file = new URLSearchParams(part.replaceAll('+', '%2B')).get('file') ?? undefined;
    const [, first, last = first] = /^L([1-9]\d{0,8})(?:-L?([1-9]\d{0,8}))?$/.exec(part) ?? [];
    if (first === undefined) continue;
    const ends = [Number(first), Number(last)];
    fragment.lines = { from: Math.min(...ends), to: Math.max(...ends) };
  }
  return fragment;
}

/** With its #, or empty. */
export function formatFragment({ key, file, lines }: Partial<Fragment>): string {
  const parts = [];
  if (key) parts.push(`key=${key}`);
  if (file) parts.push(`file=${encodeName(file)}`);
  if (lines) parts.push(lines.from === lines.to ? `L${lines.from}` : `L${lines.from}-L${lines.to}`);
  return parts.length > 0 ? `#${parts.join('&')}` : '';
}
