import { Keyboard } from 'lucide-react';
import { useState } from 'react';
import { CheckField } from '../ui/fields';
import { Button } from '../ui/button';
import { Dialog } from '../ui/dialog';
import { usePreference } from '../browser/use-preference';
import { useShortcuts } from '../browser/use-shortcuts';

/** Each presses the button that names it, so a key can do only what the page offers. */
const BUTTON_KEYS = {
  v: 'Preview a protected paste or an image',
  n: 'Next part of the text',
  p: 'Previous part of the text',
  f: 'Next file',
  t: 'Take down',
  a: 'Take down all versions',
  d: 'Dismiss the reports',
  r: 'Restore',
  e: 'Erase now',
  h: 'Block the hash',
  b: 'Ban its author',
  '?': 'This help',
};

function press({ key }: KeyboardEvent): void {
  document.querySelector<HTMLElement>(`main button[aria-keyshortcuts="${key}"]`)?.click();
}

export interface PageKey {
  key: string;
  label: string;
  does(): void;
}

/** The keys of a page that shows a paste, and the button that lists them. */
export function Keys({ more }: { more: PageKey[] }) {
  const [isOpen, setOpen] = useState(false);
  const [singleKeys, setSingleKeys] = usePreference('single-keys');
  useShortcuts({
    ...Object.fromEntries(Object.keys(BUTTON_KEYS).map((key) => [key, press])),
    ...Object.fromEntries(more.map(({ key, does }) => [key, does])),
  });
  const all = [
    ...more.map(({ key, label }) => [key, label] as const),
    ...Object.entries(BUTTON_KEYS),
  ];

  return (
    <>
      <Button
        variant="quiet"
        aria-keyshortcuts="?"
        className="pointer-coarse:hidden"
        onClick={() => setOpen(true)}
      >
        <Keyboard aria-hidden /> Shortcuts
      </Button>
      {isOpen && (
        <Dialog title="Keyboard shortcuts" onClose={() => setOpen(false)}>
          <dl className="mb-2">
            {all.map(([key, label]) => (
              <div key={key} className="flex items-center justify-between py-1">
                <dt>{label}</dt>
                <dd>
                  <kbd className="rounded-sm border border-line bg-bar px-1.5 font-mono text-xs text-muted">
                    {key}
                  </kbd>
                </dd>
              </div>
            ))}
          </dl>
          <p className="mb-2 text-muted">Every change asks you to confirm. Escape cancels.</p>
          <CheckField
            checked={singleKeys !== false}
            onChange={({ target }) => setSingleKeys(target.checked)}
          >
            Use single-key shortcuts
          </CheckField>
        </Dialog>
      )}
    </>
  );
}
