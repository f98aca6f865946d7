import { ChevronDown } from 'lucide-react';
import type { ComponentProps } from 'react';

/** The browser's own, which needs no script and suits each device, dressed as a quiet button. */
export function Select({ className = '', ...props }: ComponentProps<'select'>) {
  return (
    <span className={`relative flex items-center text-muted hover:text-ink ${className}`}>
      <select
        className="field-sizing-content h-8 min-w-0 cursor-pointer appearance-none truncate rounded-md bg-bar pr-6 pl-2 font-medium hover:bg-hover pointer-coarse:h-11"
        {...props}
      />
      <ChevronDown aria-hidden className="pointer-events-none absolute right-1.5 size-3.5" />
    </span>
  );
}
