import { useEffect, useState } from 'react';
import type { PasteMetadata } from '@/lib/shared/api/api-types';
import { copyText } from '../browser/copy-text';
import type { Opened } from './content';
import type { Action } from './controls/action';
import { failureMessage } from './failure-message';
import { loadOtherScreens } from './server-render';

export type EditorStart = Omit<Action, 'does'> & { start(language?: string): Promise<void> };

/**
 * The ways for a paste to leave the page. Each tells `say` if it fails. `extension` is one that its
 * language does not give, and so the server would not put on a download.
 */
export function useExports(
  paste: PasteMetadata,
  content: Opened,
  say: (text: string) => void,
  extension?: string,
) {
  const [isSaved, setSaved] = useState(false);
  // Of several files, it is their ZIP that has to be saved.
  const isOnlyCopy = paste.burn && content.name === undefined;
  const attempt = (work: () => Promise<void>) =>
    void work().catch((error: unknown) => say(failureMessage(error)));

  useEffect(() => {
    if (!isOnlyCopy || isSaved) return;
    const done = new AbortController();
    addEventListener('beforeunload', (event) => event.preventDefault(), done);
    return () => done.abort();
  }, [isOnlyCopy, isSaved]);

  function copy(text: string | Promise<string>, done = 'Copied', isWhole = true): void {
    attempt(async () => {
      const isCopied = await copyText(text);
      if (!isCopied) return say('The browser refused to copy. Try again, or download it.');
      if (isWhole) setSaved(true);
      say(done);
    });
  }

  function saveFromMemory(): void {
    attempt(async () => {
      // The page of a guarded or live paste already has these, so this needs no network.
      await (await loadOtherScreens()).saveFromMemory(paste.id, content, extension);
      setSaved(true);
    });
  }

  const { rawUrl, signedLink } = content;
  const signed = (query: string) =>
    signedLink && (() => attempt(async () => location.assign((await signedLink()) + query)));
  return {
    copy,
    /** A burn paste asks before leaving until all of it has been copied or downloaded. */
    noteCopiedWhole: () => setSaved(true),
    download:
      rawUrl === null || content.isLive || extension
        ? saveFromMemory
        : (signed('?download') ?? `${rawUrl}?download`),
    raw: signed('') ?? rawUrl ?? undefined,
    /** Each of these opens the editor, on the text in this language. */
    editorActions: (starts: EditorStart[], language?: string) =>
      starts.map(({ start, ...action }): Action => {
        function does(): void {
          say('Opening the editor…');
          attempt(() => start(language));
        }
        return { ...action, does };
      }),
  };
}
