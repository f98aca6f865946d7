import { useSyncExternalStore } from 'react';
import { guarded } from './guarded';

type Name = 'wrap' | 'single-keys' | 'side-by-side';

const listeners = new Set<() => void>();
/** Holds a choice for this page even where storage is switched off. */
const chosen = new Map<Name, boolean>();

const keyOf = (name: Name) => `pastewell:viewer:${name}`;

function subscribe(changed: () => void) {
  listeners.add(changed);
  return () => void listeners.delete(changed);
}

function read(name: Name): boolean | null {
  const stored = guarded(() => localStorage.getItem(keyOf(name)), null);
  return chosen.get(name) ?? (stored === null ? null : stored === 'true');
}

function write(name: Name, value: boolean): void {
  chosen.set(name, value);
  for (const changed of listeners) changed();
  guarded(() => localStorage.setItem(keyOf(name), String(value)), undefined);
}

/** A switch that this browser remembers. Null until the reader has set it. */
export function usePreference(name: Name) {
  const value = useSyncExternalStore(
    subscribe,
    () => read(name),
    () => null,
  );
  return [value, (next: boolean) => write(name, next)] as const;
}
