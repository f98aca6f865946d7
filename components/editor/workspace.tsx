import { type ReactNode, useId, useState } from 'react';
import type { EditorSettings } from '@/lib/shared/pages/editor-settings';
import { PLAIN_TEXT } from '@/lib/shared/languages/languages';
import { shorterExpiry } from '@/lib/shared/paste/expiry-choices';
import { useWindowEvent } from '../browser/use-window-event';
import { Banner } from './banner';
import { DraftBanner } from './drafts/draft-banner';
import { useDraftRecovery } from './drafts/use-draft-recovery';
import { useDraftWriter } from './drafts/use-draft-writer';
import { DropZone } from './files/drop-zone';
import { FILE_NAME_ID, FileSetView } from './files/file-set-view';
import { coverOf } from './files/text-cover';
import { useFileSet } from './files/use-file-set';
import { useOpenFile } from './files/use-open-file';
import { isText } from './files/written';
import { editTokenOf, type Fork } from './fork/fork';
import { LeaveForkDialog } from './fork/leave-fork-dialog';
import { startingWork } from './fork/starting-work';
import { useForkEntry } from './fork/use-fork-entry';
import { addressFork } from './history-entry';
import { Redaction } from './leaks/redaction';
import { allowedBy, type ChangeOptions, type Options, wasPlain } from './options';
import { PlainForm } from './plain-form';
import { PresetBanner } from './presets/preset-banner';
import { usePreview } from './preview/use-preview';
import type { Saved } from './save/hand-over';
import { SaveBanner } from './save/save-banner';
import { isSaveKey } from './save/save-key';
import { saveWords } from './save/save-words';
import type { Created } from './save/send';
import { SessionBanner } from './save/session-banner';
import { UploadProgress } from './save/upload-progress';
import { type Consent, useSave } from './save/use-save';
import { SiteNotice } from './site-notice';
import { StatusLine } from './status-line';
import { automaticLanguage } from './text/language';
import { type LiveText, TextArea } from './text/text-area';
import { Toolbar } from './toolbar';
import { useOptions } from './use-options';
import { useReloadIfSignedOut, useSession } from './use-session';
import { EncodingWarning, SourceNotes } from './warnings';

interface WorkspaceProps {
  settings: EditorSettings;
  fork?: Fork;
  /** Lets the server tell a plain form that was sent twice from two pastes. */
  formKey?: string;
  /** Shown above the text, with the page's own heading. */
  heading?: ReactNode;
  /** The page must not be left before the draft is `erased`. */
  onSaved(created: Created, saved: Saved, erased?: Promise<void>): Promise<void>;
}

export function Workspace({ settings: usual, fork, formKey, heading, onSaved }: WorkspaceProps) {
  // An edit that can no longer be saved as a version goes on as a fork.
  const [isDetached, setDetached] = useState(false);
  const source = fork && (isDetached ? { ...fork.source, editing: undefined } : fork.source);
  const settings = {
    ...usual,
    defaultExpiry: shorterExpiry(usual.defaultExpiry, source?.life ?? 'never'),
  };
  const { maxBytes, username: owner } = settings;
  const [start] = useState(() => startingWork(fork));
  const isEdit = source?.editing !== undefined;
  const formId = useId();
  const [text, setText] = useState<LiveText | null>(null);
  const [leaving, setLeaving] = useState(false);
  const [masking, setMasking] = useState(false);
  const { options, changeOptions, preset, adoptForm } = useOptions(settings, fork, start.syntax);
  const { view, state } = text ?? {};
  const session = useSession(settings);

  const set = useFileSet({ start: start.set, text, setText, options, changeOptions });
  const { current } = set;
  const written = set.files ?? state ?? null;
  const isBare = written && start.isOriginal(written);
  const unsaved = isBare || (isText(written) && written.doc.length === 0) ? null : written;
  const withheld =
    !allowedBy(options).draftable || Boolean(source && !wasPlain(source)) || session.isOver;

  const files = useOpenFile({ view, settings, options, changeOptions, set, mayAttach: !isEdit });
  const { attached } = files;
  const detected =
    state && !attached ? automaticLanguage(state, current?.name ?? options.title) : PLAIN_TEXT;
  const recovery = useDraftRecovery({ view, set, settings, fork, preset, changeOptions });
  const draft = useDraftWriter({
    id: recovery.id,
    state: source?.isOnlyCopy ? written : unsaved,
    options,
    owner,
    withheld,
    scope: recovery.scope,
  });
  const closeFork = useForkEntry(fork, {
    written: unsaved,
    options,
    owner,
    draft: recovery.id ? draft.status : null,
  });
  const saving = useSave({
    settings,
    fork: source,
    checkSession: session.check,
    async onSaved(created, saved) {
      closeFork();
      // The text under a file has not been saved, so the next editor has it again.
      const keepsDraft = attached && !fork && !withheld;
      await onSaved(created, saved, keepsDraft ? undefined : draft.close());
    },
  });

  const changeUnlessBusy: ChangeOptions = (changes) => saving.busy || changeOptions(changes);

  /** Saves again, with the answer to whatever stopped the last save. */
  function saveWith(changes: Partial<Options>, consent: Consent): void {
    changeOptions(changes);
    const { saveAs, replaces } = saving.consented;
    const agreed = { saveAs, replaces, ...consent };
    if (view)
      void saving.save(attached ?? set.files ?? view.state, { ...options, ...changes }, agreed);
  }

  function save(event?: { preventDefault(): void }): void {
    event?.preventDefault();
    const isAsking = leaving || masking || saving.status.phase === 'warned';
    if (!view || isAsking) return;
    const work = attached ?? set.files ?? view.state;
    if (isEdit && !(work instanceof File) && start.changesNothing(work, options)) leave();
    else void saving.save(work, options);
  }
  useWindowEvent('keydown', (event) => isSaveKey(event) && save(event));

  function stop(): void {
    saving.stop();
    if (!attached) view?.focus();
    else document.getElementById(formId)?.querySelector<HTMLElement>('[type=submit]')?.focus();
  }

  function leave(): void {
    void draft.close();
    closeFork();
    if (fork) addressFork(fork.entry, false);
    history.back();
  }

  useReloadIfSignedOut(owner, session.check, () => {
    closeFork();
    return draft.close();
  });

  const purpose = isEdit ? 'Edit a paste' : fork ? 'Fork a paste' : 'New paste';
  const isStopped = saving.status.phase === 'session-changed';
  const asksWho = session.username !== owner && (isStopped || (session.isOver && !saving.busy));
  const language = options.syntax || detected;
  // What a dialog finds is shown in the text.
  const needsText = masking || saving.status.phase === 'warned';
  const preview = usePreview(attached ? null : text, language, options.title, set, needsText);
  const cover = coverOf(attached, current, {
    maxBytes,
    busy: saving.busy,
    onRemove() {
      files.detach();
      saving.dismiss();
    },
  });

  return (
    <div className="editor relative flex h-dvh flex-col">
      <PlainForm
        ref={adoptForm}
        id={formId}
        settings={settings}
        formKey={formKey}
        // Going back restores a plain form's text. Once scripts run, drafts see to that.
        autoComplete={text ? 'off' : undefined}
        onSubmit={save}
      >
        <Toolbar
          settings={settings}
          options={options}
          detected={detected}
          attached={attached}
          isEdit={isEdit}
          busy={saving.busy}
          preview={preview}
          onChange={changeUnlessBusy}
          onFiles={files.open}
          onAddFile={() => {
            if (saving.busy) return;
            set.addBlank();
            document.getElementById(FILE_NAME_ID)?.focus();
          }}
          onMask={() => setMasking(!saving.busy)}
          onTitleDone={() => view?.focus()}
          onCancel={fork && (unsaved ? () => setLeaving(true) : leave)}
        />
      </PlainForm>
      <SiteNotice text={settings.notice} />
      <main className="relative flex min-h-0 flex-1 flex-col">
        {heading ?? <h1 className="sr-only">{purpose}</h1>}
        <SaveBanner
          status={saving.status}
          words={saveWords(settings)}
          fork={source}
          onReplace={(replaces) => saveWith({}, { replaces })}
          onDetach={() => {
            setDetached(true);
            saving.dismiss();
            view?.focus();
          }}
          onRetry={() => saveWith({}, {})}
          onSkipCheck={() => saveWith({}, { secrets: 'skip-check' })}
          onDismiss={saving.dismiss}
        />
        {asksWho && (
          <SessionBanner
            settings={settings}
            username={session.username}
            stoppedSave={isStopped}
            isFile={attached !== null}
            visibility={options.visibility}
            needsOwner={isEdit && owner !== null && !editTokenOf(source)}
            onRetry={save}
            onSaveAs={(saveAs) => saveWith({}, { saveAs })}
          />
        )}
        {view && (
          <Redaction
            isMasking={masking}
            onMaskingDone={() => setMasking(false)}
            attached={attached}
            status={saving.status}
            view={view}
            set={set}
            isEdit={isEdit}
            options={options}
            request={settings.request}
            isSignedIn={saving.isForAccount}
            onFile={files.swap}
            onSave={(changes) => saveWith(changes, { secrets: 'allow' })}
            onClose={saving.dismiss}
          />
        )}
        {files.outcome && (
          <Banner tone={files.outcome.tone} onDismiss={files.dismiss}>
            {files.outcome.message}
          </Banner>
        )}
        {source && <SourceNotes source={source} options={options} site={usual} />}
        {preset && <PresetBanner {...{ preset, options, settings }} onChange={changeUnlessBusy} />}
        <FileSetView set={set} busy={saving.busy} onFiles={files.open} onDone={() => view?.focus()}>
          <TextArea
            formId={formId}
            start={start.text}
            fileId={current?.id}
            text={text}
            language={language}
            locked={saving.busy}
            cover={cover || preview.cover}
            onChange={(changed) => {
              setText(changed);
              files.followUndo(changed.state);
              saving.dismiss();
            }}
          />
        </FileSetView>
        {state && !attached && <EncodingWarning state={state} />}
        {!attached && !session.isOver && (
          <DraftBanner recovery={recovery} hasText={unsaved !== null} />
        )}
        {saving.status.phase === 'sending' && (
          <UploadProgress
            label={saveWords(settings).doing}
            fraction={saving.status.fraction}
            onStop={stop}
          />
        )}
        <DropZone onFiles={files.open} />
      </main>
      <StatusLine
        state={state}
        files={set.files}
        isEdit={isEdit}
        options={options}
        attached={attached}
        settings={settings}
        draft={draft.status}
      />
      {leaving && (
        <LeaveForkDialog isEdit={isEdit} onStay={() => setLeaving(false)} onLeave={leave} />
      )}
    </div>
  );
}
