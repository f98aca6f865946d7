// Next's page asks for its style sheets and scripts ahead of its text. Here it carries the few rules
// that it uses, paints one screenful from its HTML alone, and only then asks for the rest.
import { posix } from 'node:path';
import { lateLoader } from './late-loader';
import { namesIn, type UsedStyles, usedStylesOf } from './used-styles';

// No paste can hold one of these: React escapes `<` in text, in attributes and in its own data.
const TEXT = '<div class="sheet"';
const SCRIPT = /<script src="([^"]+)"[^>]* async=""[^>]*><\/script>/g;
const SCRIPT_PRELOAD = /<link rel="preload" as="script"[^>]*>/g;
const STYLE_SHEET = /<link rel="stylesheet" href="([^"]+)" nonce="([^"]+)"[^>]*>/g;

const addressesOf = (tags: Iterable<RegExpExecArray>) =>
  Array.from(tags, ([, address = '']) => address);

/** Of the files that a font is cut into, the one that every text needs, for its line numbers. */
const LATIN_FONT = /url\(([^)]*-latin-wght-[^)]*)\)/g;

export interface StyleSheet {
  usedBy: UsedStyles;
  fonts: string[];
}

export function readStyleSheet(address: string, css: string): StyleSheet {
  const fonts = addressesOf(css.matchAll(LATIN_FONT)).map((file) =>
    posix.join(address, '..', file),
  );
  return { usedBy: usedStylesOf(css), fonts };
}

/** Any page but a text's is returned as it is, since it needs its scripts as soon as it can have them. */
export async function withTextFirst(
  html: string,
  sheetAt: (address: string) => Promise<StyleSheet>,
): Promise<string> {
  const links = [...html.matchAll(STYLE_SHEET)];
  const nonce = links[0]?.[2];
  if (!nonce || !html.includes(TEXT)) return html;

  const [sheets, scripts] = [addressesOf(links), addressesOf(html.matchAll(SCRIPT))];
  const names = namesIn(html);
  const read = await Promise.all(sheets.map(sheetAt));
  const fonts = read.flatMap((sheet) => sheet.fonts);
  const head = [
    `<script nonce="${nonce}">${lateLoader({ sheets, fonts, scripts })}</script>`,
    `<style nonce="${nonce}">${read.map(({ usedBy }) => usedBy(names)).join('')}</style>`,
    `<noscript>${links.map(([link]) => link).join('')}</noscript>`,
  ];
  return html
    .replace(SCRIPT, '')
    .replace(SCRIPT_PRELOAD, '')
    .replace(STYLE_SHEET, '')
    .replace('</head>', (end) => head.join('') + end);
}
