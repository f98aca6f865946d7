import type { LucideIcon } from 'lucide-react';
import type { ReactNode } from 'react';

const TONES = {
  calm: 'bg-bar text-muted',
  warning: 'bg-warning-tint text-warning',
  danger: 'bg-danger-tint text-danger',
};

interface BannerProps {
  tone: keyof typeof TONES;
  icon: LucideIcon;
  children: ReactNode;
}

export function Banner({ tone, icon: Icon, children }: BannerProps) {
  return (
    <div
      role={tone === 'danger' ? 'alert' : 'note'}
      className={`flex shrink-0 gap-2 border-b border-line px-4 py-2 print:hidden ${TONES[tone]}`}
    >
      <Icon aria-hidden className="mt-0.5 size-4 shrink-0" />
      <p className="*:[a,button]:cursor-pointer *:[a,button]:font-medium *:[a,button]:underline">
        {children}
      </p>
    </div>
  );
}
