import type { EditorState } from '@codemirror/state';
import { useRef, useState } from 'react';
import type { CreatedPaste } from '@/lib/shared/api-types';
import type { ForkSource } from '@/lib/shared/editor-settings';
import { isPastewellError, PastewellError } from '@/lib/shared/errors';
import type { Options } from '../options';
import { originField } from '../text/origin';
import { type PreparedPaste, preparePaste } from './prepare-paste';
import { upload } from './upload';

export type SaveStatus =
  | { phase: 'idle' }
  | { phase: 'sending'; fraction: number }
  | { phase: 'saved' }
  | { phase: 'failed'; error: PastewellError };

interface Attempt {
  state: EditorState;
  options: Options;
  paste: PreparedPaste;
}

interface SaveSetup {
  maxBytes: number;
  fork?: ForkSource;
  onSaved(created: CreatedPaste, options: Options, key: string | null): Promise<void>;
}

function isRepeatOf(last: Attempt, state: EditorState, options: Options): boolean {
  return (
    JSON.stringify(last.options) === JSON.stringify(options) &&
    last.state.field(originField) === state.field(originField) &&
    last.state.doc.eq(state.doc)
  );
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
  async function prepare(state: EditorState, options: Options): Promise<PreparedPaste> {
    if (!last.current || !isRepeatOf(last.current, state, options)) {
      last.current = { state, options, paste: await preparePaste(state, options, setup) };
    }
    return last.current.paste;
  }

  async function save(state: EditorState, options: Options): Promise<void> {
    if (running.current) return;
    const { signal } = (running.current = new AbortController());
    const showProgress = (fraction: number) => setStatus({ phase: 'sending', fraction });
    showProgress(0);
    try {
      const paste = await prepare(state, options);
      const created = await upload(paste, signal, showProgress);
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
