import { GitFork, Pencil, Plus } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import type { SiteSettings } from '@/lib/shared/pages/editor-settings';
import type { PasteView } from '@/lib/shared/pages/paste-view';
import type { ShownProblem } from '../ui/problem-notice';
import { TopBar } from '../ui/top-bar';
import { type AnyContent, type Content, contentOfPage } from './content';
import type { Action } from './controls/action';
import { ActionBar } from './controls/action-bar';
import { openFork } from './open-fork';
import { type OtherScreens, useOtherScreens } from './server-render';
import { useDelete } from './use-delete';
import type { EditorStart } from './use-exports';
import { useOwnPastes } from './use-own-pastes';
import { useReport } from './use-report';
import { useShare } from './use-share';
import { hasVersions, useVersions } from './use-versions';
import { Viewer } from './viewer';
import { viewsLeftOf } from './views-left';
import './styles/frame.css';
import './styles/lines.css';
import './styles/log.css';
import './styles/colours.css';

const NEW_PASTE: Action = { label: 'New', icon: Plus, key: 'n', place: 'wide', does: '/' };
const FORK = { label: 'Fork', icon: GitFork, key: 'f', place: 'wide' } as const;

type ActiveView = Extract<PasteView, { paste: unknown }>;

function contentOf(view: ActiveView, other: OtherScreens | null): AnyContent | null {
  if (view.kind === 'sealed') return null;
  if (view.paste.live) return other?.liveContent(view.paste, view.preview ?? '') ?? null;
  if (view.paste.files) return other?.filesOfPage(view, view.paste.files) ?? null;
  if ('forMember' in view) return other?.memberContent(view.paste, view) ?? null;
  if (view.kind === 'text') return contentOfPage(view.paste, view);
  return other?.fileOfPage(view.paste, view.preview) ?? null;
}

interface PasteScreenProps {
  view: ActiveView;
  settings: SiteSettings;
  /** For the maker of a paste that is held for its scan: what shows who they are, and a word on it. */
  held?: { headers: Record<string, string>; notice: ReactNode };
}

/** The page of an active paste: its prompt if it is sealed, then its text or file, and perhaps a fork. */
export function PasteScreen({ view, settings, held }: PasteScreenProps) {
  const [paste, setPaste] = useState(view.paste);
  const isOneText =
    view.kind === 'text' && !view.forMember && !paste.files && !paste.live && !hasVersions(paste);
  const [gone, setGone] = useState<ShownProblem | null>(null);
  const other = useOtherScreens(!isOneText || gone !== null);
  const [content, setContent] = useState(() => contentOf(view, other));
  const [password, setPassword] = useState<string | null>(null);
  const [editor, setEditor] = useState<ReactNode>(null);
  const remove = useDelete(paste, setGone);
  const share = useShare(paste);
  const isErased = paste.burn && content !== null && viewsLeftOf(paste) === 0;
  const report = useReport(paste, settings, isErased);
  const ownPastes = useOwnPastes();
  const versions = useVersions(paste, password, remove.isMine);

  if (editor) return editor;
  if (gone && other)
    return <other.LateProblem id={paste.id} siteName={settings.siteName} problem={gone} />;

  const editable = content?.kind === 'file' ? null : content;
  const starting = (isEdit: boolean) => async (syntax?: string) => {
    if (editable)
      await openFork({ paste, content: editable, syntax, isEdit, settings, show: setEditor });
  };
  const edit: EditorStart = {
    label: paste.superseded ? 'Restore' : 'Edit',
    icon: Pencil,
    key: 'e',
    place: 'reserved',
    start: starting(true),
  };
  const canEdit =
    editable !== null && remove.isMine && !paste.burn && !paste.requestId && !editable.isLive;
  const editorStarts: EditorStart[] = [
    ...(canEdit ? [edit] : []),
    ...(editable ? [{ ...FORK, start: starting(false) }] : []),
  ];

  // The page is the same for everyone, so it learns only later that the visitor made the paste.
  const deletion: Action = { ...remove.action, place: remove.isMine ? 'reserved' : 'menu' };
  const actions = [
    ...(isErased ? [] : [share.action, ...versions.actions, deletion]),
    ...(paste.visibility === 'private' && !paste.requestId ? [] : [report.action]),
    NEW_PASTE,
    ownPastes,
  ];
  const strip = !isErased && (
    <>
      {share.strip}
      {held?.notice}
      {other && paste.live && content?.kind === 'text' && (
        <other.LiveBar
          {...{ paste, password, content }}
          onChange={(changes) => setContent((now) => ({ ...(now as Content), ...changes }))}
          onGone={setGone}
        />
      )}
      {other && hasVersions(paste) && (
        <other.VersionNotice
          paste={paste}
          onHistory={versions.openHistory}
          onRestore={canEdit ? edit.start : undefined}
        />
      )}
    </>
  );
  const author = view.kind === 'sealed' ? undefined : view.author;
  const frame = { siteName: settings.siteName, paste, author, actions, editorStarts, strip };
  return (
    <>
      {other && content?.kind === 'file' && <other.FileView {...frame} content={content} />}
      {other && content?.kind === 'files' && (
        <other.FilesView {...frame} content={content} opening={[content, setContent]} />
      )}
      {content?.kind === 'text' && (
        <Viewer {...frame} content={content} opening={[content, setContent]} />
      )}
      {other && !content && (
        <>
          <TopBar siteName={settings.siteName}>
            <ActionBar actions={actions.map((action) => ({ ...action, key: undefined }))} />
          </TopBar>
          {strip}
          <other.SealedPrompt
            paste={paste}
            asMaker={held?.headers}
            isMine={remove.isMine}
            onOpened={(opened, given, known) => {
              setContent(opened);
              setPassword(given);
              setPaste(known);
            }}
            onGone={setGone}
          />
        </>
      )}
      {remove.dialog}
      {share.dialog}
      {report.dialog}
      {versions.dialog}
    </>
  );
}
