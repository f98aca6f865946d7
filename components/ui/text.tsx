import type { ComponentProps, ReactNode } from 'react';

export function TextLink(props: ComponentProps<'a'>) {
  return <a className="text-accent underline underline-offset-2 hover:no-underline" {...props} />;
}

const TONES = {
  plain: 'bg-hover text-ink',
  accent: 'bg-accent-tint text-accent',
  warning: 'bg-warning-tint text-warning',
};

export function Tag({
  tone = 'plain',
  children,
}: {
  tone?: keyof typeof TONES;
  children: ReactNode;
}) {
  return <span className={`rounded-sm px-1.5 ${TONES[tone]}`}>{children}</span>;
}

/** The small print under the name of a row. */
export function Facts({ as: Line = 'p', children }: { as?: 'p' | 'span'; children: ReactNode }) {
  return <Line className="flex flex-wrap gap-x-3 gap-y-1 text-[13px] text-muted">{children}</Line>;
}
