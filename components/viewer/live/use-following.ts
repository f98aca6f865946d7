import { startTransition, useEffect, useEffectEvent, useRef, useState } from 'react';
import type { PasteMetadata } from '@/lib/shared/api/api-types';
import { isPastewellError } from '@/lib/shared/errors';
import { MAX_VIEWED_BYTES } from '@/lib/shared/pages/paste-view';
import { allowedFor } from '@/lib/shared/paste/audience';
import { formatSize } from '@/lib/shared/units/size';
import { hasCode } from '../../browser/api';
import type { ShownProblem } from '../../ui/problem-notice';
import type { Content } from '../content';
import { failureMessage } from '../failure-message';
import { signedLinkOf } from '../sealed/read-paste';
import { isLineView, richViewOf } from '../views';
import { GrowingText } from './growing-text';
import { readStream } from './read-stream';

const TOO_LONG = `A page shows only the first ${formatSize(MAX_VIEWED_BYTES)}. For the rest, use pastewell get --follow.`;
const SIGNED_OUT =
  'You are no longer signed in to an account that can read this paste. Reload the page to sign in.';

/** The server's guess, unless it would swap the lines under the reader for another view. */
function languageOnceSealed({ syntax }: PasteMetadata, language: string): string {
  return syntax && isLineView(richViewOf(syntax, false, 'none') ?? 'source') ? syntax : language;
}

export interface Following {
  paste: PasteMetadata;
  password: string | null;
  content: Content;
  onChange(changes: Partial<Content>): void;
  onGone(problem: ShownProblem): void;
}

/** Keeps the content up to date until the paste is sealed, and says how that is going. */
export function useFollowing({ paste, password, content, onChange, onGone }: Following) {
  const { charset, isLive } = content;
  const [text] = useState(() => new GrowingText(Math.min(content.size, MAX_VIEWED_BYTES)));
  const [isConnected, setConnected] = useState(true);
  const [failure, setFailure] = useState<string | null>(null);
  const [isSealed, setSealed] = useState(false);
  const latest = useRef(paste);

  const change = useEffectEvent((changes: Partial<Content>) =>
    startTransition(() => onChange(changes)),
  );
  const fail = useEffectEvent((error: unknown) => {
    if (hasCode(error, 'forbidden', 'unauthenticated')) return setFailure(SIGNED_OUT);
    if (!isPastewellError(error) || !error.facts.reason) return setFailure(failureMessage(error));
    onGone({ code: error.code, detail: error.message, reason: error.facts.reason });
  });
  // The server names the encoding and the language only once it has the whole text.
  const finish = useEffectEvent(() => {
    const sealed = latest.current;
    if (sealed.charset && sealed.charset !== charset && !content.isRecoded)
      return change({ charset: sealed.charset });
    change({
      isLive: false,
      language: languageOnceSealed(sealed, content.language),
      ...(allowedFor(paste).openedByLink
        ? { rawUrl: paste.rawUrl }
        : { signedLink: () => signedLinkOf(paste, { password, key: null }) }),
    });
  });

  useEffect(() => {
    if (!isLive) return;
    const left = new AbortController();
    const { signal } = left;
    function onBytes(bytes: Uint8Array<ArrayBuffer>): void {
      text.add(bytes);
      if (text.size <= MAX_VIEWED_BYTES) return;
      setFailure(TOO_LONG);
      left.abort();
    }
    readStream(paste.id, password, text.size, { onBytes, onConnection: setConnected, signal }).then(
      (sealed) => {
        latest.current = sealed;
        text.end();
        setSealed(true);
      },
      (error: unknown) => signal.aborted || fail(error),
    );
    return () => left.abort();
  }, [isLive, paste.id, password, text]);

  useEffect(() => {
    if (!isLive) return;
    const left = new AbortController();
    text.draw(charset, left.signal, change).then(() => left.signal.aborted || finish(), fail);
    return () => left.abort();
  }, [isLive, charset, text]);

  return { isConnected, isSealed: isSealed || !isLive, failure };
}
