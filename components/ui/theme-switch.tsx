'use client';

import { useLayoutEffect, useSyncExternalStore } from 'react';
import { followTheme, THEME_KEY } from '@/lib/shared/pages/theme';
import { guarded } from '../browser/guarded';

const shownTheme = () => document.documentElement.dataset.theme ?? 'system';

function onThemeChange(changed: () => void) {
  const observer = new MutationObserver(changed);
  observer.observe(document.documentElement, { attributeFilter: ['data-theme'] });
  return () => observer.disconnect();
}

function choose(theme: string): void {
  document.documentElement.dataset.theme = theme;
  guarded(() => localStorage.setItem(THEME_KEY, theme), undefined);
}

/** An unseen list lies over the icon, so the browser draws the choices and handles the keys. */
export function ThemeSwitch() {
  const theme = useSyncExternalStore(onThemeChange, shownTheme, () => null);

  // Next draws its error pages in the browser, where the script in their head does not run.
  useLayoutEffect(() => {
    if (!document.documentElement.dataset.theme) followTheme(THEME_KEY);
  }, []);

  return (
    <div className="relative grid size-8 shrink-0 place-items-center rounded-md text-muted outline-accent hover:bg-hover hover:text-ink has-focus-visible:outline-2 pointer-coarse:size-11 noscript:hidden">
      {/* Every page loads this file, and a drawn icon would bring a second copy of the icon library. */}
      <svg viewBox="0 0 24 24" className="size-4" aria-hidden>
        <circle cx="12" cy="12" r="10" fill="none" stroke="currentColor" strokeWidth="2" />
        <path d="M12 2a10 10 0 0 1 0 20z" fill="currentColor" />
      </svg>
      {theme && (
        <select
          aria-label="Theme"
          title="Theme"
          value={theme}
          onChange={(event) => choose(event.target.value)}
          className="absolute inset-0 size-full cursor-pointer appearance-none bg-raised text-base text-ink opacity-0 sm:text-sm"
        >
          <option value="system">System theme</option>
          <option value="light">Light theme</option>
          <option value="dark">Dark theme</option>
        </select>
      )}
    </div>
  );
}
