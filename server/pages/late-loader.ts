// The script at the top of a text's page, which brings in all that its first paint did without.

/** A tab in the background paints nothing. */
const PAINT_WAIT_MS = 500;
const LINK_WAIT_MS = 10_000;
/** The least height of a row, as in the viewer's lines.css. */
const ROW_PX = 20;

/** A link to a piece of text (`#:~:text=`) shows only in the navigation's entry. */
const ONE_SCREENFUL = `
const isLinkedInto = location.hash || performance.getEntriesByType('navigation')[0]?.name.includes('#');
const below = '.row:nth-child(n+' + Math.ceil(innerHeight / ${ROW_PX} + 1) + '){display:none!important}';
const hiding = isLinkedInto ? null : add('style', { textContent: below });`;

/** The browser finds `#L10` by itself, but not `#L10-L20`. */
const UNTIL_PAINTED = `
new Promise((painted) => addEventListener('DOMContentLoaded', () => {
document.getElementById(/^#(L\\d+)-L?\\d+$/.exec(location.hash)?.[1])?.scrollIntoView();
setTimeout(painted, ${PAINT_WAIT_MS});
new PerformanceObserver(painted).observe({ type: 'paint', buffered: true });
}))`;

/** A sheet that fails is taken out of the page, so that React asks for it again. */
const LOAD_LINK = `(attributes) => new Promise((end) => {
const link = add('link', { ...attributes, onload: end, onerror: () => end(link.remove()) });
if (link.rel === 'stylesheet') link.dataset.precedence = 'next';
setTimeout(end, ${LINK_WAIT_MS});
})`;

export interface Assets {
  sheets: string[];
  fonts: string[];
  scripts: string[];
}

/**
 * Scripts come last, since the viewer measures what it draws. All rows are laid out before them: on
 * two cores, that takes three times as long while scripts are being fetched and compiled.
 */
export function lateLoader({ sheets, fonts, scripts }: Assets): string {
  const links = [
    ...sheets.map((href) => ({ rel: 'stylesheet', href })),
    ...fonts.map((href) => ({ rel: 'preload', as: 'font', crossOrigin: '', href })),
  ];
  return `{
const { nonce } = document.currentScript;
const add = (tag, more) => document.head.appendChild(Object.assign(document.createElement(tag), { nonce }, more));
const onerror = () => (document.documentElement.dataset.scriptsFailed = '');${ONE_SCREENFUL}${UNTIL_PAINTED}.then(() => {
hiding?.remove();
return Promise.all(${JSON.stringify(links)}.map(${LOAD_LINK}));
}).then(() => {
document.body.getBoundingClientRect();
for (const src of ${JSON.stringify(scripts)}) add('script', { src, onerror });
});
}`;
}
