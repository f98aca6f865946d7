import { useEffect, useEffectEvent, useRef, useState } from 'react';
import { type Written, writtenSize } from '../files/written';
import type { Options } from '../options';
import { useWindowEvent } from '../../browser/use-window-event';
import { isAllTyped, labelOf, toDraft } from './draft-contents';
import { eraseDraft, writeDraft } from './draft-store';
import { holdDraft } from './held-drafts';
import { writeTabNote } from './tab-drafts';

/** Up to this size a draft is cheap to write often, and fits in sessionStorage too. */
const SMALL_BYTES = 500_000;
const PAUSE_MS = { small: 300, large: 1500 };

export type DraftStatus = 'none' | 'writing' | 'kept' | 'failed' | 'withheld';

interface WriterSetup {
  /** Null until the tab's earlier draft has been looked for. */
  id: string | null;
  /** Null when there is no work to lose. */
  state: Written | null;
  options: Options;
  /** The account that the editor was opened by. */
  owner: string | null;
  /** The text must not be stored. */
  withheld: boolean;
  scope: string | undefined;
}

/** Keeps the draft up with the text, and asks before leaving a page whose text would be lost. */
export function useDraftWriter({ id, state, options, owner, withheld, scope }: WriterSetup) {
  const [written, setWritten] = useState<{ state: Written; options: Options; ok: boolean }>();
  const closed = useRef(false);
  // A save can begin before the id is known, and closes the draft as it is by then.
  const latestId = useRef(id);
  useEffect(() => void (latestId.current = id), [id]);

  const wanted = state !== null && !withheld;
  const upToDate = written?.state === state && written.options === options;
  const small = !state || writtenSize(state) <= SMALL_BYTES;

  async function write(): Promise<void> {
    if (!id || !wanted || closed.current) return;
    const summary = { id, owner, label: labelOf(state, options), savedAt: Date.now() };
    const ok = await writeDraft(summary, toDraft(state, options, owner)).then(
      () => true,
      () => false,
    );
    setWritten({ state, options, ok });
  }

  const writeAfterPause = useEffectEvent(() => void write());
  useEffect(() => {
    const timer = setTimeout(writeAfterPause, small ? PAUSE_MS.small : PAUSE_MS.large);
    return () => clearTimeout(timer);
  }, [id, state, options, small, wanted]);

  useEffect(() => {
    if (id && !wanted) void eraseDraft(id);
  }, [id, wanted]);

  useEffect(() => {
    if (!id) return;
    writeTabNote({ id, open: true }, scope);
    return holdDraft(id);
  }, [id, scope]);

  /** What can still be handed to the next page in this tab, with no waiting. */
  function lastMinuteDraft() {
    const draft = wanted && small && !closed.current ? toDraft(state, options, owner) : null;
    return draft && isAllTyped(draft) ? draft : undefined;
  }

  function noteLeaving(): void {
    const unwritten = upToDate && written.ok ? undefined : lastMinuteDraft();
    if (id) writeTabNote({ id, open: false, unwritten }, scope);
  }

  // Back from a fork closes its editor without leaving the page.
  const onUnmount = useEffectEvent(() => {
    if (!upToDate) void write();
    noteLeaving();
  });
  useEffect(() => () => onUnmount(), []);

  useWindowEvent('visibilitychange', () => {
    if (document.hidden && !upToDate) void write();
  });
  useWindowEvent('pageshow', () => {
    if (id) writeTabNote({ id, open: true }, scope);
  });
  useWindowEvent('pagehide', noteLeaving);
  useWindowEvent('beforeunload', (event) => {
    if (!state || closed.current || (wanted && upToDate && written.ok)) return;
    void write();
    if (written?.ok === false || !lastMinuteDraft()) event.preventDefault();
  });

  function statusNow(): DraftStatus {
    if (!state) return 'none';
    if (withheld) return 'withheld';
    if (written?.ok === false) return 'failed';
    return upToDate ? 'kept' : 'writing';
  }

  /** The text has been saved or given up. */
  async function close(): Promise<void> {
    closed.current = true;
    if (latestId.current) await eraseDraft(latestId.current);
  }

  return { status: statusNow(), close };
}
