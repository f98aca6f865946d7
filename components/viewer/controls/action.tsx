import type { LucideIcon } from 'lucide-react';
import { buttonClass } from '../../ui/button';

/** Something to do with a paste, reached from the toolbar, the menu or a key. */
export interface Action {
  label: string;
  icon: LucideIcon;
  key?: string;
  /**
   * `wide` is the toolbar on a wide screen, and the menu on a narrow one. `reserved` is the same, in
   * a space that is kept free for the maker's two actions, so that they can turn up late and move nothing.
   * `keys` has its button elsewhere.
   */
  place: 'toolbar' | 'wide' | 'reserved' | 'menu' | 'keys';
  /** In the toolbar, even where the others show their labels. */
  isIconOnly?: boolean;
  /** A link also works without JavaScript. */
  does: string | (() => void);
}

export function perform({ does }: Action): void {
  if (typeof does === 'string') location.assign(does);
  else does();
}

interface ActionButtonProps {
  action: Action;
  className: string;
  inMenu?: boolean;
}

export function ActionButton({ action, className, inMenu }: ActionButtonProps) {
  const { label, icon: Icon, key, isIconOnly, does } = action;
  const shared = {
    title: inMenu ? undefined : key ? `${label} (${key})` : label,
    'aria-keyshortcuts': key,
    children: (
      <>
        <Icon aria-hidden />
        <span className={inMenu ? 'mr-auto' : isIconOnly ? 'sr-only' : 'max-xl:sr-only'}>
          {label}
        </span>
        {inMenu && key && (
          <kbd aria-hidden className="key max-sm:hidden pointer-coarse:hidden">
            {key}
          </kbd>
        )}
      </>
    ),
  };
  const classes = buttonClass('quiet', className);
  return typeof does === 'string' ? (
    <a href={does} className={classes} {...shared} />
  ) : (
    <button type="button" onClick={does} className={`${classes} noscript:hidden`} {...shared} />
  );
}
