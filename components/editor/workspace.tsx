import { useId, useState } from 'react';
import type { EditorSettings, ForkSource } from '@/lib/shared/pages/editor-settings';
import { PLAIN_TEXT } from '@/lib/shared/languages/languages';
import type { SharedPaste } from '../share/share-page';
import { useWindowEvent } from '../browser/use-window-event';
import { Banner } from './banner';
import { DraftBanner } from './drafts/draft-banner';
import { useDraftRecovery } from './drafts/use-draft-recovery';
import { useDraftWriter } from './drafts/use-draft-writer';
import { AttachedFile } from './files/attached-file';
import { DropZone } from './files/drop-zone';
import { useOpenFile } from './files/use-open-file';
import { LeakWarning } from './leaks/leak-warning';
import { LeaveForkDialog } from './leave-fork-dialog';
import { allowedBy, type Options, wasPlain } from './options';
import { receivePaste } from './save/hand-over';
import { SaveBanner } from './save/save-banner';
import { UploadProgress } from './save/upload-progress';
import { type Consent, useSave } from './save/use-save';
import { StatusLine } from './status-line';
import { untouchedOrigin } from './text/contents';
import { automaticLanguage } from './text/language';
import { type LiveText, TextArea } from './text/text-area';
import { Toolbar } from './toolbar';
import { useOptions } from './use-options';
import { EncodingWarning, ForkWarning } from './warnings';

export interface WorkspaceProps {
  settings: EditorSettings;
  fork?: ForkSource;
  /** Lets the server tell a plain form that was sent twice from two pastes. */
  formKey?: string;
  onCancel?(): void;
  onSaved(shared: SharedPaste): void;
}

/** On a keyboard with no Latin letters, the key in the place of S stands for it. */
function isSaveKey({ key, code, ctrlKey, metaKey, altKey, shiftKey }: KeyboardEvent): boolean {
  if (!(ctrlKey || metaKey) || altKey || shiftKey) return false;
  return /^(?:Enter|s)$/i.test(key) || (code === 'KeyS' && !/^[ -~]$/.test(key));
}

export function Workspace({ settings, fork, formKey, onCancel, onSaved }: WorkspaceProps) {
  const { maxBytes } = settings;
  const formId = useId();
  const [text, setText] = useState<LiveText | null>(null);
  const [leaving, setLeaving] = useState(false);
  const { options, changeOptions, adoptForm } = useOptions(settings, fork);
  const { view, state } = text ?? {};

  const isBareFork = fork && state && untouchedOrigin(state)?.bytes === fork.bytes;
  const unsaved = state && state.doc.length > 0 && !isBareFork ? state : null;
  const withheld = !allowedBy(options).draftable || Boolean(fork && !wasPlain(fork));

  const files = useOpenFile({ view, settings, options, changeOptions });
  const { attached } = files;
  const detected = state && !attached ? automaticLanguage(state, options.title) : PLAIN_TEXT;
  const recovery = useDraftRecovery({ view, settings, isFork: Boolean(fork), changeOptions });
  const draft = useDraftWriter({
    id: recovery.id,
    state: fork?.isOnlyCopy ? (state ?? null) : unsaved,
    options,
    withheld,
    ownsTab: !fork,
  });
  const saving = useSave({
    maxBytes,
    fork,
    async onSaved(created, saved, key) {
      const isSignedIn = settings.username !== null;
      // The text under a file has not been saved, so the next editor has it again.
      const keepsDraft = attached && !fork && !withheld;
      const [shared] = await Promise.all([
        receivePaste(created, saved, { key, isSignedIn }),
        keepsDraft || draft.close(),
      ]);
      onSaved(shared);
    },
  });

  function saveWith(changes: Partial<Options>, consent: Consent): void {
    changeOptions(changes);
    if (view) void saving.save(attached ?? view.state, { ...options, ...changes }, consent);
  }

  function save(event?: { preventDefault(): void }): void {
    event?.preventDefault();
    const isAsking = leaving || saving.status.phase === 'warned';
    if (view && !isAsking) void saving.save(attached ?? view.state, options);
  }
  useWindowEvent('keydown', (event) => isSaveKey(event) && save(event));

  function stop(): void {
    saving.stop();
    if (!attached) view?.focus();
    else document.getElementById(formId)?.querySelector<HTMLElement>('[type=submit]')?.focus();
  }

  function leave(): void {
    void draft.close();
    onCancel?.();
  }

  return (
    <div className="editor relative flex h-dvh flex-col">
      <form
        ref={adoptForm}
        id={formId}
        method="post"
        action="/new"
        // Going back restores a plain form's text. Once scripts run, drafts see to that.
        autoComplete={text ? 'off' : undefined}
        onSubmit={save}
      >
        {formKey && <input type="hidden" name="formKey" value={formKey} />}
        <Toolbar
          settings={settings}
          options={options}
          detected={detected}
          attached={attached}
          busy={saving.busy}
          onChange={(changes) => saving.busy || changeOptions(changes)}
          onFiles={files.open}
          onTitleDone={() => view?.focus()}
          onCancel={onCancel && (unsaved ? () => setLeaving(true) : leave)}
        />
      </form>
      <main className="relative flex min-h-0 flex-1 flex-col">
        <h1 className="sr-only">{fork ? 'Fork a paste' : 'New paste'}</h1>
        <SaveBanner
          status={saving.status}
          onRetry={save}
          onSkipCheck={() => saveWith({}, 'skip-check')}
          onDismiss={saving.dismiss}
        />
        {view && (
          <LeakWarning
            status={saving.status}
            view={view}
            options={options}
            isSignedIn={settings.username !== null}
            onFile={files.swap}
            onSave={(changes) => saveWith(changes, 'allow-secrets')}
            onClose={saving.dismiss}
          />
        )}
        {files.outcome && (
          <Banner tone={files.outcome.tone} onDismiss={files.dismiss}>
            {files.outcome.message}
          </Banner>
        )}
        {fork && <ForkWarning fork={fork} options={options} />}
        <TextArea
          formId={formId}
          start={fork}
          text={text}
          language={options.syntax || detected}
          locked={saving.busy}
          cover={
            attached && (
              <AttachedFile
                file={attached}
                maxBytes={maxBytes}
                busy={saving.busy}
                onRemove={() => {
                  files.detach();
                  saving.dismiss();
                }}
              />
            )
          }
          onChange={(changed) => {
            setText(changed);
            files.followUndo(changed.state);
            saving.dismiss();
          }}
        />
        {state && !attached && <EncodingWarning state={state} />}
        {!attached && <DraftBanner recovery={recovery} hasText={unsaved !== null} />}
        {saving.status.phase === 'sending' && (
          <UploadProgress fraction={saving.status.fraction} onStop={stop} />
        )}
        <DropZone onFiles={files.open} />
      </main>
      <StatusLine
        state={state}
        options={options}
        attached={attached}
        settings={settings}
        draft={draft.status}
      />
      {leaving && <LeaveForkDialog onStay={() => setLeaving(false)} onLeave={leave} />}
    </div>
  );
}
