import { useEffect, useEffectEvent, useRef } from 'react';
import type { DraftStatus } from '../drafts/use-draft-writer';
import type { Written } from '../files/written';
import { addressFork } from '../history-entry';
import type { Options } from '../options';
import type { Fork } from './fork';

interface ForkWork {
  /** Null when there is no work to lose. */
  written: Written | null;
  options: Options;
  owner: string | null;
  /** Null until the draft has been looked for. */
  draft: DraftStatus | null;
}

/** Keeps a fork ready for a reload or for Back. Call the result once it is saved or given up. */
export function useForkEntry(fork: Fork | undefined, { written, options, owner, draft }: ForkWork) {
  const isClosed = useRef(false);
  const hasDraft = draft && (draft === 'writing' || draft === 'kept');
  const entry = fork?.entry;

  useEffect(() => {
    if (entry && hasDraft !== null && !isClosed.current) addressFork(entry, hasDraft);
  }, [entry, hasDraft]);

  const report = useEffectEvent(() => {
    if (isClosed.current) return;
    fork?.onEdits?.(written && { written, options, owner, hasDraft: hasDraft === true });
  });
  useEffect(() => report(), [written, options, hasDraft]);

  return function close(): void {
    isClosed.current = true;
    fork?.onEdits?.(null);
  };
}
