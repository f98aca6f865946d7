// Next's page asks for its scripts ahead of its text, and on a slow machine they are fetched, compiled
// and run before the first paint. A text can be read without them, so here they wait for it.

// No paste can hold one of these: React escapes `<` in text, in attributes and in its own data.
const TEXT = '<div class="sheet"';
const SCRIPT = /<script src="([^"]+)"[^>]* async=""[^>]*><\/script>/g;
const SCRIPT_PRELOAD = /<link rel="preload" as="script"[^>]*>/g;
const FIRST_STYLE_SHEET = /<link rel="stylesheet"[^>]* (nonce="[^"]+")/;

/** A tab in the background paints nothing. */
const LONGEST_WAIT_MS = 500;

/** The second frame starts once the first has been drawn. */
const loader = (sources: string[]) => `addEventListener('DOMContentLoaded', () => {
const sources = ${JSON.stringify(sources)};
const start = () => sources.splice(0).forEach((src) =>
document.head.append(Object.assign(document.createElement('script'), { src, async: true })));
requestAnimationFrame(() => requestAnimationFrame(start));
setTimeout(start, ${LONGEST_WAIT_MS});
})`;

/** Any page but a text's is returned as it is, since it needs its scripts as soon as it can have them. */
export function withTextFirst(html: string): string {
  const nonce = FIRST_STYLE_SHEET.exec(html)?.[1];
  if (!nonce || !html.includes(TEXT)) return html;
  const sources = Array.from(html.matchAll(SCRIPT), ([, source = '']) => source);
  const first = `<script ${nonce}>${loader(sources)}</script>`;
  return (
    html
      .replace(SCRIPT, '')
      .replace(SCRIPT_PRELOAD, '')
      // After a style sheet, a script would hold up the parser until the sheet had come.
      .replace(FIRST_STYLE_SHEET, (link) => first + link)
  );
}
