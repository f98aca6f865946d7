import { Dialog } from '../../ui/dialog';
import type { Action } from '../controls/action';
import { usePreference } from '../../browser/use-preference';

export function HelpDialog({ actions, onClose }: { actions: Action[]; onClose(): void }) {
  const [singleKeys, setSingleKeys] = usePreference('single-keys');
  const control = /Mac|iP/.test(navigator.platform) ? '⌘' : 'Ctrl';
  const shortcuts = [
    ...actions.flatMap(({ label, key }) => (key ? [[label, key.replace(/^[A-Z]$/, '⇧ $&')]] : [])),
    ['Next match', 'Enter'],
    ['Previous match', '⇧ Enter'],
    ['Select all', `${control} A`],
    ['Close or deselect', 'Esc'],
  ];
  return (
    <Dialog title="Keyboard shortcuts" onClose={onClose}>
      <dl className="gap-x-6 sm:columns-2">
        {shortcuts.map(([label, keys]) => (
          <div key={label} className="flex break-inside-avoid items-center justify-between py-1">
            <dt>{label}</dt>
            <dd>
              <kbd className="key">{keys}</kbd>
            </dd>
          </div>
        ))}
      </dl>
      <p className="mt-3 text-muted">
        Click a line number to link to that line, and shift-click another for a range.
      </p>
      <label className="mt-3 flex items-center gap-2 pointer-coarse:min-h-11">
        <input
          type="checkbox"
          checked={singleKeys !== false}
          onChange={(event) => setSingleKeys(event.target.checked)}
        />
        Use single-key shortcuts
      </label>
    </Dialog>
  );
}
