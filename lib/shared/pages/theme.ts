/** In local storage and not in a cookie, since a cached page is the same for every visitor. */
export const THEME_KEY = 'pastewell:theme';

/**
 * Keeps the root's `data-theme` at the reader's choice, which the style sheets follow. Its source is
 * copied into every page, so it can use nothing from outside itself.
 */
export function followTheme(key: string): void {
  const apply = () => {
    try {
      document.documentElement.dataset.theme = localStorage.getItem(key) ?? 'system';
    } catch {
      // Storage is switched off, so a choice lasts only as long as the page.
    }
  };
  apply();
  addEventListener('storage', apply);
  // A page that Back restores has missed what was stored meanwhile.
  addEventListener('pageshow', apply);
}

/** For a page's head, where it runs before the first paint. */
export const THEME_SCRIPT = `(${followTheme})(${JSON.stringify(THEME_KEY)})`;
