export interface Assets {
  sheets: string[];
  fonts: string[];
  scripts: string[];
}

/**
 * Runs in the browser, at the top of a text's page, and brings in all that the first paint did
 * without. Its source is copied into the page, so it can use nothing from outside itself.
 */
export async function loadLate({ sheets, fonts, scripts }: Assets): Promise<void> {
  /** A tab in the background paints nothing. */
  const PAINT_WAIT_MS = 500;
  const LINK_WAIT_MS = 10_000;
  /** The least height of a row, as in the viewer's lines.css. */
  const ROW_PX = 20;

  const nonce = document.currentScript?.nonce;
  const add = (tag: string, properties: object) =>
    document.head.appendChild(Object.assign(document.createElement(tag), { nonce }, properties));

  /** A sheet that fails is taken out of the page, so that React asks for it again. */
  const loadLink = (properties: { rel: string; href: string; as?: string; crossOrigin?: string }) =>
    new Promise((end) => {
      const link = add('link', { ...properties, onload: end, onerror: () => end(link.remove()) });
      if (properties.rel === 'stylesheet') link.dataset.precedence = 'next';
      setTimeout(end, LINK_WAIT_MS);
    });

  // A link to a piece of text (`#:~:text=`) shows only in the navigation's entry.
  const isLinkedInto =
    location.hash || performance.getEntriesByType('navigation')[0]?.name.includes('#');
  if (/[#&]L\d/.test(location.hash)) document.documentElement.dataset.linksToLine = '';
  const belowScreen = `.row:nth-child(n+${Math.ceil(innerHeight / ROW_PX + 1)})`;
  const hiding = isLinkedInto
    ? null
    : add('style', { textContent: `${belowScreen}{display:none!important}` });

  await new Promise((painted) =>
    addEventListener('DOMContentLoaded', () => {
      // The browser finds `#L10` by itself, but not `#L10-L20`.
      const [, firstLine] = /^#(L\d+)-L?\d+$/.exec(location.hash) ?? [];
      if (firstLine) document.getElementById(firstLine)?.scrollIntoView();
      setTimeout(painted, PAINT_WAIT_MS);
      new PerformanceObserver(painted).observe({ type: 'paint', buffered: true });
    }),
  );
  hiding?.remove();
  await Promise.all([
    ...sheets.map((href) => loadLink({ rel: 'stylesheet', href })),
    ...fonts.map((href) => loadLink({ rel: 'preload', as: 'font', crossOrigin: '', href })),
  ]);

  // Scripts come last, since the viewer measures what it draws. All rows are laid out before them:
  // on two cores, that takes three times as long while scripts are being fetched and compiled.
  document.body.getBoundingClientRect();
  const onerror = () => (document.documentElement.dataset.scriptsFailed = '');
  for (const src of scripts) add('script', { src, onerror });
}
