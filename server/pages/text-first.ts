// Next's page asks for its style sheets and scripts ahead of its text. Here it carries the few rules
// that it uses, paints one screenful from its HTML alone, and only then asks for the rest.
import { lateLoader } from './late-loader';
import { namesIn, type UsedStyles } from './used-styles';

// No paste can hold one of these: React escapes `<` in text, in attributes and in its own data.
const TEXT = '<div class="sheet"';
const SCRIPT = /<script src="([^"]+)"[^>]* async=""[^>]*><\/script>/g;
const SCRIPT_PRELOAD = /<link rel="preload" as="script"[^>]*>/g;
const STYLE_SHEET = /<link rel="stylesheet" href="([^"]+)" nonce="([^"]+)"[^>]*>/g;

const addressesOf = (tags: Iterable<RegExpExecArray>) =>
  Array.from(tags, ([, address = '']) => address);

/** Any page but a text's is returned as it is, since it needs its scripts as soon as it can have them. */
export async function withTextFirst(
  html: string,
  stylesAt: (address: string) => Promise<UsedStyles>,
): Promise<string> {
  const links = [...html.matchAll(STYLE_SHEET)];
  const nonce = links[0]?.[2];
  if (!nonce || !html.includes(TEXT)) return html;

  const [sheets, scripts] = [addressesOf(links), addressesOf(html.matchAll(SCRIPT))];
  const names = namesIn(html);
  const rules = (await Promise.all(sheets.map(stylesAt))).map((used) => used(names));
  const head = [
    `<script nonce="${nonce}">${lateLoader(sheets, scripts)}</script>`,
    `<style nonce="${nonce}">${rules.join('')}</style>`,
    `<noscript>${links.map(([link]) => link).join('')}</noscript>`,
  ];
  return html
    .replace(SCRIPT, '')
    .replace(SCRIPT_PRELOAD, '')
    .replace(STYLE_SHEET, '')
    .replace('</head>', (end) => head.join('') + end);
}
