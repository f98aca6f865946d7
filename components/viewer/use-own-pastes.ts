import { CircleUser, History } from 'lucide-react';
import { useSyncExternalStore } from 'react';
import { maybeSignedIn } from '../browser/session-hint';
import type { Action } from './controls/action';

// Which of them it is shows only once scripts run, so neither has a label to change its width.
const SHARED = { place: 'wide', isIconOnly: true } as const;
const MINE: Action = { ...SHARED, label: 'My pastes', icon: CircleUser, does: '/dashboard' };
const RECENT: Action = { ...SHARED, label: 'Recent pastes', icon: History, does: '/recent' };

function onStorage(changed: () => void) {
  addEventListener('storage', changed);
  return () => removeEventListener('storage', changed);
}

/** The way to the visitor's own pastes: an account's, or else this browser's. */
export function useOwnPastes(): Action {
  return useSyncExternalStore(onStorage, maybeSignedIn, () => false) ? MINE : RECENT;
}
