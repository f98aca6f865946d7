import { useState } from 'react';
import type { EditorSettings } from '@/lib/shared/pages/editor-settings';
import { changesSession, maybeSignedIn } from '../browser/session-hint';
import { useWindowEvent } from '../browser/use-window-event';
import { fetchAuthor } from './fetch-author';

/** Follows who is signed in, which can change under an open editor. Null stands for nobody. */
export function useSession({ username: openedBy, request }: EditorSettings) {
  const [username, setUsername] = useState(openedBy);

  async function check(signal?: AbortSignal): Promise<string | null> {
    // What is sent through a request link is the same, whoever sends it.
    if (request) return null;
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

/** The browser may bring back a page, text and all, for whoever presses Back after a sign-out. */
export function useReloadIfSignedOut(
  openedBy: string | null,
  check: () => Promise<string | null>,
  giveUpText: () => Promise<void>,
): void {
  useWindowEvent('pageshow', async ({ persisted }) => {
    if (!persisted || openedBy === null) return;
    if ((await check().catch(() => openedBy)) === openedBy) return;
    await giveUpText();
    location.reload();
  });
}
