import { useEffect, useEffectEvent } from 'react';
import { usePreference } from './use-preference';

/** By key, with `Mod+` for Ctrl or ⌘. */
export type Shortcuts = Record<string, ((event: KeyboardEvent) => void) | undefined>;

export function useShortcuts(shortcuts: Shortcuts): void {
  const [singleKeys] = usePreference('single-keys');

  const onKeyDown = useEffectEvent((event: KeyboardEvent) => {
    if (event.defaultPrevented || event.isComposing || event.altKey) return;
    if (document.querySelector('dialog[open]')) return;
    if (event.key === 'Escape' && document.querySelector(':popover-open')) return;

    const name = event.ctrlKey || event.metaKey ? `Mod+${event.key.toLowerCase()}` : event.key;
    const isSingle = name.length === 1;
    const isTyping = event.target instanceof Element && event.target.matches('input, select');
    if (isTyping && (isSingle || name === 'Mod+a')) return;
    if (isSingle && (singleKeys === false || event.repeat)) return;

    const run = shortcuts[name];
    if (!run) return;
    event.preventDefault();
    run(event);
  });

  useEffect(() => {
    const done = new AbortController();
    addEventListener('keydown', (event) => onKeyDown(event), done);
    return () => done.abort();
  }, []);
}
