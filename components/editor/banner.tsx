import { X } from 'lucide-react';
import type { ComponentProps, ReactNode } from 'react';

const TONES = {
  info: 'bg-accent-tint text-ink',
  warning: 'bg-warning-tint text-warning',
  danger: 'bg-danger-tint text-danger',
};

interface BannerProps {
  tone: keyof typeof TONES;
  actions?: ReactNode;
  onDismiss?(): void;
  children: ReactNode;
}

/** One line of news, which never covers the text or takes the focus. */
export function Banner({ tone, actions, onDismiss, children }: BannerProps) {
  return (
    <div className={`flex shrink-0 items-start gap-1 py-1 pr-2 pl-4 ${TONES[tone]}`}>
      <div className="flex min-w-0 flex-1 flex-wrap items-center gap-x-3">
        <p role={tone === 'danger' ? 'alert' : 'status'} className="min-w-0 py-1 wrap-anywhere">
          {children}
        </p>
        {actions}
      </div>
      {onDismiss && (
        <button
          type="button"
          aria-label="Dismiss"
          onClick={onDismiss}
          className="grid size-7 shrink-0 cursor-pointer place-items-center rounded-md hover:bg-page/60 pointer-coarse:size-11"
        >
          <X aria-hidden className="size-4" />
        </button>
      )}
    </div>
  );
}

export const BANNER_ACTION =
  'inline-flex min-h-7 cursor-pointer items-center rounded-sm text-left font-semibold wrap-anywhere underline underline-offset-2 hover:no-underline pointer-coarse:min-h-11';

export function BannerAction(props: ComponentProps<'button'>) {
  return <button type="button" className={BANNER_ACTION} {...props} />;
}
