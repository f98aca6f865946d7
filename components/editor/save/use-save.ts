import type { EditorState } from '@codemirror/state';
import { useRef, useState } from 'react';
import type { CreatedPaste } from '@/lib/shared/api/api-types';
import { parseExpiry } from '@/lib/shared/units/duration';
import type { ForkSource } from '@/lib/shared/pages/editor-settings';
import { isPastewellError, PastewellError } from '@/lib/shared/errors';
import { checkForLeaks, type Leaks } from '../leaks/check-for-leaks';
import type { Options } from '../options';
import { originField } from '../text/origin';
import { useWindowEvent } from '../../browser/use-window-event';
import { prepareFile } from './prepare-file';
import { preparePaste } from './prepare-paste';
import type { Prepared } from './send';

export type SaveStatus =
  | { phase: 'idle' }
  | { phase: 'sending'; fraction: number }
  | { phase: 'saved' }
  /** Not saved, because it seems to hold credentials, or could not be checked for them. */
  | { phase: 'warned'; leaks: Leaks }
  | { phase: 'unchecked' }
  | { phase: 'failed'; error: PastewellError };

/** What is to be saved. */
type Work = EditorState | File;

interface Attempt {
  work: Work;
  options: Options;
  allowSecrets: boolean;
  paste: Prepared;
  startedAt: number;
}

interface SaveSetup {
  maxBytes: number;
  fork?: ForkSource;
  onSaved(created: CreatedPaste, options: Options, key: string | null): Promise<void>;
}

/** A paste that it made may be about to expire, and getting that one back would lose the text. */
function isStale({ options, startedAt }: Attempt): boolean {
  const life = parseExpiry(options.expires);
  return 'ms' in life && Date.now() - startedAt > life.ms / 2;
}

function isRepeatOf(last: Attempt, work: Work, options: Options): boolean {
  if (isStale(last) || JSON.stringify(last.options) !== JSON.stringify(options)) return false;
  if (last.work instanceof File || work instanceof File) return last.work === work;
  return last.work.field(originField) === work.field(originField) && last.work.doc.eq(work.doc);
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

/** What its author has said to do about credentials. */
export type Consent = 'allow-secrets' | 'skip-check';

export function useSave(setup: SaveSetup) {
  const [status, setStatus] = useState<SaveStatus>({ phase: 'idle' });
  const last = useRef<Attempt>(null);
  const running = useRef<AbortController>(null);

  /** A reply can be lost after the paste was made, so an unchanged paste is the same request. */
  async function prepare(work: Work, options: Options, allowSecrets: boolean): Promise<Attempt> {
    const before = last.current;
    if (before && isRepeatOf(before, work, options) && (before.allowSecrets || !allowSecrets))
      return before;
    const paste =
      work instanceof File
        ? prepareFile(work, options, allowSecrets)
        : await preparePaste(work, options, allowSecrets, setup);
    return { work, options, allowSecrets, paste, startedAt: Date.now() };
  }

  // A text is still there as a draft after a reload, but an upload would have to start again.
  useWindowEvent('beforeunload', (event) => {
    if (status.phase === 'sending' && last.current?.work instanceof File) event.preventDefault();
  });

  async function save(work: Work, options: Options, consent?: Consent): Promise<void> {
    if (running.current) return;
    const { signal } = (running.current = new AbortController());
    const onProgress = (fraction: number) => setStatus({ phase: 'sending', fraction });
    const halt = (next: SaveStatus) => {
      running.current = null;
      setStatus(next);
    };
    onProgress(0);
    try {
      const attempt = await prepare(work, options, consent === 'allow-secrets');
      if (attempt !== last.current) {
        if (!consent && options.visibility !== 'private') {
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
      await setup.onSaved(created, options, paste.key);
    } catch (error) {
      halt(signal.aborted ? { phase: 'idle' } : statusAfter(error));
    }
  }

  return {
    status,
    busy: isBusy(status),
    save,
    stop: () => running.current?.abort(),
    dismiss: () =>
      setStatus((now) => (isBusy(now) || now.phase === 'idle' ? now : { phase: 'idle' })),
  };
}
