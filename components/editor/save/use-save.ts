import type { EditorState } from '@codemirror/state';
import { useRef, useState } from 'react';
import type { CreatedPaste } from '@/lib/shared/api-types';
import type { ForkSource } from '@/lib/shared/editor-settings';
import { isPastewellError, PastewellError } from '@/lib/shared/errors';
import type { Options } from '../options';
import { originField } from '../text/origin';
import { useWindowEvent } from '../use-window-event';
import { prepareFile } from './prepare-file';
import { preparePaste } from './prepare-paste';
import type { Prepared } from './send';

export type SaveStatus =
  | { phase: 'idle' }
  | { phase: 'sending'; fraction: number }
  | { phase: 'saved' }
  | { phase: 'failed'; error: PastewellError };

/** What is to be saved. */
type Work = EditorState | File;

interface Attempt {
  work: Work;
  options: Options;
  paste: Prepared;
}

interface SaveSetup {
  maxBytes: number;
  fork?: ForkSource;
  onSaved(created: CreatedPaste, options: Options, key: string | null): Promise<void>;
}

function isRepeatOf(last: Attempt, work: Work, options: Options): boolean {
  if (JSON.stringify(last.options) !== JSON.stringify(options)) return false;
  if (last.work instanceof File || work instanceof File) return last.work === work;
  return last.work.field(originField) === work.field(originField) && last.work.doc.eq(work.doc);
}

function asRefusal(error: unknown): PastewellError {
  if (isPastewellError(error)) return error;
  console.error(error);
  return new PastewellError('unavailable', 'This browser could not send the paste. Try again.');
}

export function useSave(setup: SaveSetup) {
  const [status, setStatus] = useState<SaveStatus>({ phase: 'idle' });
  const last = useRef<Attempt>(null);
  const running = useRef<AbortController>(null);

  /** A reply can be lost after the paste was made, so an unchanged paste is the same request. */
  async function prepare(work: Work, options: Options): Promise<Prepared> {
    if (last.current && isRepeatOf(last.current, work, options)) return last.current.paste;
    last.current?.paste.abandon?.();
    const paste =
      work instanceof File ? prepareFile(work, options) : await preparePaste(work, options, setup);
    last.current = { work, options, paste };
    return paste;
  }

  // A text is still there as a draft after a reload, but an upload would have to start again.
  useWindowEvent('beforeunload', (event) => {
    if (status.phase === 'sending' && last.current?.work instanceof File) event.preventDefault();
  });

  async function save(work: Work, options: Options): Promise<void> {
    if (running.current) return;
    const { signal } = (running.current = new AbortController());
    const onProgress = (fraction: number) => setStatus({ phase: 'sending', fraction });
    onProgress(0);
    try {
      const paste = await prepare(work, options);
      const created = await paste.send({ signal, onProgress });
      setStatus({ phase: 'saved' });
      await setup.onSaved(created, options, paste.key);
    } catch (error) {
      running.current = null;
      setStatus(signal.aborted ? { phase: 'idle' } : { phase: 'failed', error: asRefusal(error) });
    }
  }

  return {
    status,
    busy: status.phase === 'sending' || status.phase === 'saved',
    save,
    stop: () => running.current?.abort(),
    dismiss: () => setStatus((now) => (now.phase === 'failed' ? { phase: 'idle' } : now)),
  };
}
