// Next's page asks for its style sheets and scripts ahead of its text. Here it carries the few rules
// that it uses, paints one screenful from its HTML alone, and only then asks for the rest.
import { namesIn, type UsedStyles } from './used-styles';

// No paste can hold one of these: React escapes `<` in text, in attributes and in its own data.
const TEXT = '<div class="sheet"';
const SCRIPT = /<script src="([^"]+)"[^>]* async=""[^>]*><\/script>/g;
const SCRIPT_PRELOAD = /<link rel="preload" as="script"[^>]*>/g;
const STYLE_SHEET = /<link rel="stylesheet" href="([^"]+)" nonce="([^"]+)"[^>]*>/g;

/** A tab in the background paints nothing. */
const LONGEST_WAIT_MS = 500;
/** The least height of a row, as in the viewer's lines.css. */
const ROW_PX = 20;

/**
 * Rows below the screen are left out of the first layout, unless the link may point at one. Scripts
 * are fetched beside the sheets and run after them, since the viewer measures what it draws.
 */
const loader = (sheets: string[], scripts: string[]) => `{
const { nonce } = document.currentScript;
const add = (tag, more) => document.head.appendChild(Object.assign(document.createElement(tag), { nonce }, more));
const below = '.row:nth-child(n+' + Math.ceil(innerHeight / ${ROW_PX} + 1) + '){display:none!important}';
const hiding = location.hash ? null : add('style', { textContent: below });
const scripts = ${JSON.stringify(scripts)};
new Promise((start) => addEventListener('DOMContentLoaded', () => {
setTimeout(start, ${LONGEST_WAIT_MS});
new PerformanceObserver(start).observe({ type: 'paint', buffered: true });
})).then(() => {
hiding?.remove();
const sheets = ${JSON.stringify(sheets)}.map((href) => new Promise((end) => {
add('link', { rel: 'stylesheet', href, onload: end, onerror: end }).dataset.precedence = 'next';
}));
for (const href of scripts) add('link', { rel: 'preload', as: 'script', href });
return Promise.all(sheets);
}).then(() => scripts.forEach((src) => add('script', { src })));
}`;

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
    `<script nonce="${nonce}">${loader(sheets, scripts)}</script>`,
    `<style nonce="${nonce}">${rules.join('')}</style>`,
    `<noscript>${links.map(([link]) => link).join('')}</noscript>`,
  ];
  return html
    .replace(SCRIPT, '')
    .replace(SCRIPT_PRELOAD, '')
    .replace(STYLE_SHEET, '')
    .replace('</head>', (end) => head.join('') + end);
}
