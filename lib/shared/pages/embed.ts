// An embed's address, what it is rendered from, and the code that puts it in another site's page.
import type { PasteMetadata, Problem } from '../api/api-types';
import { invalidField } from '../errors';
import { shownFirst } from '../files/names';
import { parseFragment } from '../paste/fragment';
import { type LineRange, parseLineRange } from '../paste/line-range';
import { parsePastePath, type PastePath } from '../paste/paste-id';
import { escapeHtml } from './escape-html';

export const EMBED_THEMES = ['system', 'light', 'dark'] as const;
export type EmbedTheme = (typeof EMBED_THEMES)[number];

export interface EmbedOptions {
  /** A language, as in `/ID.py`. */
  extension?: string | null;
  file?: string;
  lines?: LineRange | null;
  theme?: EmbedTheme;
}

export interface Excerpt {
  /** With its line breaks. */
  text: string;
  lines: LineRange;
  /** The lines just before, which tell a grammar that it starts inside a comment, say. */
  leadIn: string;
  /** More was asked for than an embed shows. */
  isCut: boolean;
}

export type EmbedView = { siteName: string; options: EmbedOptions } & (
  | {
      paste: PasteMetadata;
      /** The paste, or the one of its files that has this name. */
      shown: { name?: string; size: number; language: string; imageUrl: string | null };
      /** Null for anything but text. */
      excerpt: Excerpt | null;
    }
  /** It links to the paste only where that page has more to offer. */
  | { problem: Problem; pasteUrl: string | null }
);

/** Reads `/ID/embed` or `/ID.EXT/embed`. */
export function parseEmbedPath(pathname: string): PastePath | null {
  const [, page] = /^(\/[^/]+)\/embed\/?$/.exec(pathname) ?? [];
  return page === undefined ? null : parsePastePath(page);
}

export function findTheme(query: URLSearchParams): EmbedTheme | undefined {
  const asked = query.get('theme')?.toLowerCase() || 'system';
  return EMBED_THEMES.find((theme) => theme === asked);
}

/** An empty value, as a wiki's template leaves one, is the same as none. */
export function parseEmbedQuery(query: URLSearchParams): EmbedOptions {
  const [theme, lines] = [findTheme(query), query.get('lines')];
  if (!theme) throw invalidField('theme', 'expected light, dark or system.');
  return {
    theme,
    file: query.get('file') || undefined,
    lines: lines ? parseLineRange(lines) : null,
  };
}

/** What a link to the viewer names. The lines of a formatted view are not those of the source. */
export function optionsOfLink({ pathname, hash }: URL): EmbedOptions {
  const { file, lines, formatted } = parseFragment(hash);
  return { extension: parsePastePath(pathname)?.extension, file, lines: formatted ? null : lines };
}

/** Characters that reorder text could hide a name's extension, so they are shown. */
export function embedTitle({ title, files }: PasteMetadata, { file }: EmbedOptions): string {
  const name = files && (file ?? shownFirst(files)?.name);
  const words = [name, title?.trim()].filter(Boolean).join(' · ') || 'Untitled paste';
  return words.replace(/[\u202a-\u202e\u2066-\u2069]/g, '\ufffd');
}

export const formatLineRange = ({ from, to }: LineRange, dash = '-') =>
  from === to ? `${from}` : `${from}${dash}${to}`;

export function embedUrl(pasteUrl: string, { extension, file, lines, theme }: EmbedOptions) {
  const url = new URL(`${pasteUrl}${extension ? `.${extension}` : ''}/embed`);
  if (file) url.searchParams.set('file', file);
  if (lines) url.searchParams.set('lines', formatLineRange(lines));
  if (theme && theme !== 'system') url.searchParams.set('theme', theme);
  return url.href;
}

/** In CSS pixels. The rest is the frame's bar, its padding, and room for a scroll bar. */
const [ROW_HEIGHT, REST_HEIGHT] = [20, 70];
const MOST_ROWS_IN_SIGHT = 20;

export const embedHeight = (rows = MOST_ROWS_IN_SIGHT) =>
  REST_HEIGHT + ROW_HEIGHT * Math.min(rows, MOST_ROWS_IN_SIGHT);

/** Colouring needs the first two, and the link back the others. */
const SANDBOX = 'allow-scripts allow-same-origin allow-popups allow-popups-to-escape-sandbox';

interface Frame {
  src: string;
  title: string;
  width: number | '100%';
  height: number;
}

export function embedCode(frame: Frame): string {
  const fixed = { style: 'border:0;max-width:100%', loading: 'lazy', sandbox: SANDBOX };
  const attributes = Object.entries({ ...frame, ...fixed }).map(
    ([name, value]) => `${name}="${escapeHtml(String(value))}"`,
  );
  return `<iframe ${attributes.join(' ')}></iframe>`;
}
