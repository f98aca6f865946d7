import { useRef, useState } from 'react';
import { parseExpiry } from '@/lib/shared/units/duration';
import type { EditorSettings, ForkSource } from '@/lib/shared/pages/editor-settings';
import { isPastewellError, PastewellError } from '@/lib/shared/errors';
import { isSameWritten, type Written } from '../files/written';
import { checkForLeaks, type Leaks } from '../leaks/check-for-leaks';
import type { Options } from '../options';
import { useWindowEvent } from '../../browser/use-window-event';
import type { Saved } from './hand-over';
import { NO_COPY, startCopy } from './pending-copy';
import { prepareFile } from './prepare-file';
import { preparePaste } from './prepare-paste';
import type { Created, Prepared } from './send';

export type SaveStatus =
  | { phase: 'idle' }
  | { phase: 'sending'; fraction: number }
  | { phase: 'saved' }
  /** Not saved, because it seems to hold credentials, or could not be checked for them. */
  | { phase: 'warned'; leaks: Leaks }
  | { phase: 'unchecked' }
  /** Not saved, because someone has signed in or out since the editor opened. */
  | { phase: 'session-changed' }
  | { phase: 'failed'; error: PastewellError };

/** What is to be saved. */
type Work = Written | File;

interface Attempt {
  work: Work;
  options: Options;
  allowSecrets: boolean;
  saveAs: Consent['saveAs'];
  /** The version that it follows, if it is an edit. */
  revises: string | undefined;
  paste: Prepared;
  startedAt: number;
}

interface SaveSetup {
  settings: EditorSettings;
  fork?: ForkSource;
  /** Resolves with who is signed in now. */
  checkSession(signal: AbortSignal): Promise<string | null>;
  onSaved(created: Created, saved: Saved): Promise<void>;
}

/** A paste that it made may be about to expire, and getting that one back would lose the text. */
function isStale({ options, startedAt }: Attempt): boolean {
  const life = parseExpiry(options.expires);
  return 'ms' in life && Date.now() - startedAt > life.ms / 2;
}

function isRepeatOf(last: Attempt, work: Work, options: Options): boolean {
  if (isStale(last) || JSON.stringify(last.options) !== JSON.stringify(options)) return false;
  if (last.work instanceof File || work instanceof File) return last.work === work;
  return isSameWritten(last.work, work);
}

function statusAfter(error: unknown): SaveStatus {
  if (isPastewellError(error)) {
    const found = error.facts.warnings;
    return found ? { phase: 'warned', leaks: { found } } : { phase: 'failed', error };
  }
  console.error(error);
  const detail = 'This browser could not send the paste. Try again.';
  return { phase: 'failed', error: new PastewellError('unavailable', detail) };
}

function isBusy({ phase }: SaveStatus): boolean {
  return phase === 'sending' || phase === 'saved';
}

/** How its author has answered the questions that stopped a save. */
export interface Consent {
  secrets?: 'allow' | 'skip-check';
  /** An account other than the one that opened the editor, or null for none. */
  saveAs?: string | null;
  /** A version that was saved during this edit, and is to be replaced by it. */
  replaces?: string;
}

export function useSave({ settings, fork, checkSession, onSaved }: SaveSetup) {
  const [status, setStatus] = useState<SaveStatus>({ phase: 'idle' });
  const [consented, setConsented] = useState<Consent>({});
  const last = useRef<Attempt>(null);
  const running = useRef<AbortController>(null);

  const { request } = settings;
  const accountOf = ({ saveAs = settings.username }: Consent) => saveAs;

  /** A reply can be lost after the paste was made, so an unchanged paste is the same request. */
  async function prepare(
    work: Work,
    options: Options,
    { secrets, saveAs, replaces }: Consent,
  ): Promise<Attempt> {
    const allowSecrets = secrets === 'allow';
    const revises = fork?.editing && (replaces ?? fork.editing.latestId);
    const isAgreedAlike = last.current?.saveAs === saveAs && last.current?.revises === revises;
    const before = isAgreedAlike ? last.current : null;
    if (before && isRepeatOf(before, work, options) && (before.allowSecrets || !allowSecrets))
      return before;
    const maxBytes =
      accountOf({ saveAs }) === null ? settings.maxAnonymousBytes : settings.maxPasteBytes;
    const paste =
      work instanceof File
        ? prepareFile(work, options, allowSecrets)
        : await preparePaste(work, options, {
            maxBytes: request?.maxBytes ?? maxBytes,
            request,
            fork,
            replaces,
            allowSecrets,
            anonymously: saveAs === null,
          });
    return { work, options, allowSecrets, saveAs, revises, paste, startedAt: Date.now() };
  }

  // A text is still there as a draft after a reload, but an upload would have to start again.
  useWindowEvent('beforeunload', (event) => {
    if (status.phase === 'sending' && last.current?.work instanceof File) event.preventDefault();
  });

  async function save(work: Work, options: Options, consent: Consent = {}): Promise<void> {
    if (running.current) return;
    const { signal } = (running.current = new AbortController());
    const onProgress = (fraction: number) => setStatus({ phase: 'sending', fraction });
    const copy = request ? NO_COPY : startCopy();
    const halt = (next: SaveStatus) => {
      copy.cancel();
      running.current = null;
      setStatus(next);
    };
    const username = accountOf(consent);
    setConsented(consent);
    onProgress(0);
    try {
      const attempt = await prepare(work, options, consent);
      if (consent.saveAs !== null && (await checkSession(signal)) !== username)
        return halt({ phase: 'session-changed' });
      if (attempt !== last.current) {
        const hasOtherReaders = request || options.visibility !== 'private';
        if (!consent.secrets && hasOtherReaders) {
          const leaks = await checkForLeaks(work, signal);
          if (!leaks) return halt({ phase: 'unchecked' });
          if (leaks.found.length > 0) return halt({ phase: 'warned', leaks });
        }
        last.current?.paste.abandon?.();
        last.current = attempt;
      }
      const { paste } = attempt;
      const created = await paste.send({ signal, onProgress });
      setStatus({ phase: 'saved' });
      await onSaved(created, { options, key: paste.key, size: paste.size, username, copy, fork });
    } catch (error) {
      halt(signal.aborted ? { phase: 'idle' } : statusAfter(error));
    }
  }

  return {
    status,
    busy: isBusy(status),
    save,
    /** What was agreed for the last save, which an answer to its next question adds to. */
    consented,
    isForAccount: accountOf(consented) !== null,
    stop: () => running.current?.abort(),
    dismiss: () =>
      setStatus((now) => (isBusy(now) || now.phase === 'idle' ? now : { phase: 'idle' })),
  };
}
