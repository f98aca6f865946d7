import { useState } from 'react';
import { changesSession, maybeSignedIn } from '../browser/session-hint';
import { useWindowEvent } from '../browser/use-window-event';
import { fetchAuthor } from './fetch-author';

/** Follows who is signed in, which can change under an open editor. Null stands for nobody. */
export function useSession(openedBy: string | null) {
  const [username, setUsername] = useState(openedBy);

  async function check(signal?: AbortSignal): Promise<string | null> {
    const author = openedBy !== null || maybeSignedIn() ? await fetchAuthor(signal) : null;
    const found = author?.username ?? null;
    setUsername(found);
    return found;
  }

  // A save asks again, and reports any failure.
  const recheck = () => void check().catch(() => {});
  useWindowEvent('storage', (event) => changesSession(event) && recheck());
  useWindowEvent('visibilitychange', () => document.hidden || recheck());

  /** The account that this editor was opened by is no longer signed in. */
  const isOver = openedBy !== null && username !== openedBy;
  return { username, isOver, check };
}
