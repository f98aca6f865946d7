import type { LucideIcon } from 'lucide-react';
import type { ComponentProps } from 'react';
import { Button } from '../../ui/button';

interface IconButtonProps extends ComponentProps<'button'> {
  icon: LucideIcon;
  label: string;
  /** Where there is room for it. */
  showsLabel?: boolean;
}

export function IconButton({ icon: Icon, label, showsLabel, ...props }: IconButtonProps) {
  return (
    <Button variant="quiet" title={label} {...props}>
      <Icon aria-hidden />
      <span className={showsLabel ? 'max-md:sr-only' : 'sr-only'}>{label}</span>
    </Button>
  );
}
