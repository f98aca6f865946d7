import type { ReactNode } from 'react';
import { ThemeSwitch } from './theme-switch';

/** Links between pages are plain ones: each page has its own nonce, and its own cache rules. */
export function TopBar({ siteName, children }: { siteName: string; children?: ReactNode }) {
  return (
    <header className="flex h-12 shrink-0 items-center gap-2 border-b border-line bg-bar px-3 max-sm:gap-1 max-sm:px-2 print:hidden pointer-coarse:h-13 pointer-coarse:max-sm:gap-0 pointer-coarse:max-sm:px-0.5">
      <a
        href="/"
        className="mr-1 flex shrink-0 items-center gap-2 rounded-md font-semibold pointer-coarse:mr-0 pointer-coarse:p-2.5"
      >
        {/* lib/http/logo-head.ts paints the site's own logo in its place. */}
        <svg viewBox="0 0 32 32" className="site-mark size-6" aria-hidden>
          <rect width="32" height="32" rx="8" className="fill-accent" />
          <path
            d="M9 10.5h14M9 16h14M9 21.5h8"
            className="stroke-on-accent"
            strokeWidth="2.75"
            strokeLinecap="round"
          />
        </svg>
        <span className={children ? 'max-sm:sr-only' : undefined}>{siteName}</span>
      </a>
      {children ?? <span className="ml-auto" />}
      <ThemeSwitch />
    </header>
  );
}
