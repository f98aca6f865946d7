import { Ellipsis } from 'lucide-react';
import { use } from 'react';
import { ServerRender } from '../server-render';
import { type Action, ActionButton } from './action';
import { IconButton } from './icon-button';

const MENU_ID = 'more-actions';

/** The menu is a popover, so the browser opens it, closes it and returns the focus. */
export function ActionBar({ actions }: { actions: Action[] }) {
  const server = use(ServerRender);
  if (server?.actionBar) return server.actionBar(actions);

  const inToolbar = (action: Action) => (
    <ActionButton
      key={action.label}
      action={action}
      className={action.place === 'toolbar' ? '' : 'not-roomy:hidden'}
    />
  );
  const isMenuEmptyWhenWide = actions.every(({ place }) => place !== 'menu');
  return (
    <nav
      aria-label="Actions"
      className="ml-auto flex shrink-0 items-center gap-0.5 pointer-coarse:gap-0"
    >
      <div className="flex min-w-16 justify-end not-roomy:hidden xl:min-w-38 max-xl:pointer-coarse:min-w-22">
        {actions.filter(({ place }) => place === 'reserved').map(inToolbar)}
      </div>
      {actions.filter(({ place }) => place === 'toolbar' || place === 'wide').map(inToolbar)}
      <IconButton
        icon={Ellipsis}
        label="More actions"
        popoverTarget={MENU_ID}
        className={isMenuEmptyWhenWide ? 'roomy:hidden' : 'roomy:noscript:hidden'}
      />
      <div
        id={MENU_ID}
        popover="auto"
        onClickCapture={(event) => event.currentTarget.hidePopover()}
        className="inset-auto top-11 right-2 max-h-[calc(100dvh-3.5rem)] w-56 flex-col overflow-y-auto rounded-lg border border-line bg-raised p-1 shadow-lg open:flex pointer-coarse:top-12"
      >
        {actions
          .filter(({ place }) => place !== 'toolbar' && place !== 'keys')
          .map((action) => (
            <ActionButton
              key={action.label}
              action={action}
              inMenu
              className={`gap-2.5! font-normal! text-ink! -outline-offset-2 ${action.place === 'menu' ? '' : 'roomy:hidden'}`}
            />
          ))}
      </div>
    </nav>
  );
}
