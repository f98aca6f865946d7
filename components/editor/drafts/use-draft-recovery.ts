import type { EditorView } from '@codemirror/view';
import { useEffect, useEffectEvent, useState } from 'react';
import type { EditorSettings } from '@/lib/shared/pages/editor-settings';
import { shorterExpiry } from '@/lib/shared/paste/expiry-choices';
import { replaceAddress } from '../../browser/use-hash';
import type { FileSet } from '../files/use-file-set';
import type { Fork } from '../fork/fork';
import { type ChangeOptions, initialOptions, isNarrower } from '../options';
import type { Preset } from '../presets/preset';
import { randomId } from '../random-id';
import { replaceContents } from '../text/contents';
import { showDraft } from './draft-contents';
import { type Draft, type DraftSummary, readDraft } from './draft-store';
import { discardUnlessHeld, findDrafts, type FoundDrafts } from './tab-drafts';

const RESTORE = '#draft=';

/** An editor that opens at this address restores that draft. */
export const addressOfDraft = ({ id }: DraftSummary) => `/${RESTORE}${id}`;

interface RecoverySetup {
  view: EditorView | undefined;
  set: FileSet;
  settings: EditorSettings;
  fork: Fork | undefined;
  preset: Preset | null;
  changeOptions: ChangeOptions;
}

/** Brings back this tab's draft after a reload, and offers those that closed tabs left. */
export function useDraftRecovery(setup: RecoverySetup) {
  const { view, set, settings, fork, preset, changeOptions } = setup;
  const forkId = fork?.entry.id;
  // A preset starts a new paste, so what the tab held before is only offered.
  const scope = forkId ?? (preset ? Object.values(preset.options).join() : undefined);
  // A draft must not be one click from going to someone else.
  const looksForDraft = !settings.request && (!fork || fork.isReloaded);
  const [id, setId] = useState(looksForDraft ? null : (forkId ?? null));
  const [restored, setRestored] = useState(false);
  const [offers, setOffers] = useState<DraftSummary[]>([]);

  function show(draft: Draft): void {
    if (!view) return;
    // The site's limit may have been lowered since.
    const { expires, ...rest } = draft.options;
    changeOptions(shorterExpiry(expires, settings.maxExpiry) === expires ? draft.options : rest);
    showDraft(view, set, draft);
  }

  function dismiss(): void {
    setRestored(false);
    setOffers([]);
    view?.focus();
  }

  /** Never in place of a text, which would be lost, or come back by Undo under the draft's options. */
  async function accept(offer: DraftSummary): Promise<void> {
    const draft = await readDraft(offer.id);
    if (view?.state.doc.length !== 0 || set.files) return;
    dismiss();
    if (!draft) return;
    show(draft);
    // Its author may have just signed in, to have the readers that the preset asks for.
    const { visibility } = preset?.options ?? {};
    if (visibility && isNarrower(visibility, draft.options.visibility))
      changeOptions({ visibility });
    setId(offer.id);
  }

  const onFound = useEffectEvent(({ own, left }: FoundDrafts) => {
    const isEmpty = view?.state.doc.length === 0 && !set.files;
    if (fork && isEmpty && !own) return location.replace(fork.entry.address);
    // What was typed while the page loaded stays, and the draft is offered instead.
    const resumed = isEmpty ? own : null;
    if (resumed) show(resumed.draft);
    setId(resumed?.id ?? randomId());
    if (fork) return;
    setRestored(resumed !== null);
    setOffers(left.filter((draft) => draft.id !== resumed?.id));

    const asked = left.find((draft) => location.hash === RESTORE + draft.id);
    if (location.hash.startsWith(RESTORE)) replaceAddress('/');
    if (asked) void accept(asked);
  });

  useEffect(() => {
    if (!view || !looksForDraft) return;
    let wanted = true;
    void findDrafts(settings.username, scope).then((found) => wanted && onFound(found));
    return () => void (wanted = false);
  }, [view, looksForDraft, scope, settings.username]);

  async function discard(offer: DraftSummary): Promise<void> {
    await discardUnlessHeld(offer.id);
    setOffers((now) => now.filter((other) => other !== offer));
    view?.focus();
  }

  function startAfresh(): void {
    if (set.files) set.replace([]);
    else view?.dispatch(replaceContents(view.state, null));
    const { title, syntax, expires, visibility } = {
      ...initialOptions(settings),
      ...preset?.options,
    };
    changeOptions({ title, syntax, expires, visibility });
    dismiss();
  }

  return { id, scope, restored, offer: offers[0], accept, discard, startAfresh, dismiss };
}
