import type { ComponentProps } from 'react';

const VARIANTS = {
  primary: 'bg-accent text-on-accent hover:bg-accent-hover px-3.5',
  outline: 'border border-line bg-raised hover:bg-hover px-3',
  quiet:
    'text-muted hover:bg-hover hover:text-ink aria-pressed:bg-accent-tint aria-pressed:text-accent px-2',
  danger: 'bg-danger text-page hover:opacity-90 px-3.5',
};

export type ButtonVariant = keyof typeof VARIANTS;

/** For anything that should look like a button, such as a link or a label. */
export function buttonClass(variant: ButtonVariant = 'outline', extra = ''): string {
  return `inline-flex h-8 shrink-0 cursor-pointer items-center justify-center gap-1.5 rounded-md font-medium whitespace-nowrap disabled:cursor-default disabled:opacity-50 pointer-coarse:min-h-11 pointer-coarse:min-w-11 [&>svg]:size-4 ${VARIANTS[variant]} ${extra}`;
}

export function Button({
  variant,
  className,
  ...props
}: ComponentProps<'button'> & { variant?: ButtonVariant }) {
  return <button type="button" className={buttonClass(variant, className)} {...props} />;
}
