import { Plus } from 'lucide-react';
import { type ReactNode, use, useState } from 'react';
import type { SiteSettings } from '@/lib/shared/pages/editor-settings';
import type { PasteView } from '@/lib/shared/pages/paste-view';
import { ProblemNotice, type ShownProblem } from '../ui/problem-notice';
import { TopBar } from '../ui/top-bar';
import { type Content, contentOfPage, type FileContent } from './content';
import type { Action } from './controls/action';
import { ActionBar } from './controls/action-bar';
import { fileOfPage } from './file/file-content';
import { openFork } from './open-fork';
import { ServerRender } from './server-render';
import { useDelete } from './use-delete';
import { useOwnPastes } from './use-own-pastes';
import { useReport } from './use-report';
import { useShare } from './use-share';
import { Viewer } from './viewer';
import './styles/lines.css';
import './styles/colours.css';
import './styles/markdown.css';

const NEW_PASTE: Action = { label: 'New', icon: Plus, key: 'n', place: 'wide', does: '/' };

type LiveView = Extract<PasteView, { paste: unknown }>;

let otherScreens: Promise<typeof import('./other-screens')> | undefined;
const loadOtherScreens = () => (otherScreens ??= import('./other-screens'));

function contentOf(view: LiveView): Content | FileContent | null {
  if (view.kind === 'text') return contentOfPage(view.paste, view);
  return view.kind === 'file' ? fileOfPage(view.paste, view.preview) : null;
}

interface PasteScreenProps {
  view: LiveView;
  settings: SiteSettings;
  /** For the maker of a paste that is held for its scan: what shows who they are, and a word on it. */
  held?: { headers: Record<string, string>; notice: ReactNode };
}

/** The page of a live paste: its prompt if it is sealed, then its text or file, and perhaps a fork. */
export function PasteScreen({ view, settings, held }: PasteScreenProps) {
  const { paste } = view;
  const other =
    view.kind === 'text' ? null : (use(ServerRender)?.otherScreens ?? use(loadOtherScreens()));
  const [content, setContent] = useState(() => contentOf(view));
  const [gone, setGone] = useState<ShownProblem | null>(null);
  const [editor, setEditor] = useState<ReactNode>(null);
  const remove = useDelete(paste, setGone);
  const share = useShare(paste);
  const isErased = paste.burn && content !== null;
  const report = useReport(paste, settings, isErased);
  const ownPastes = useOwnPastes();

  if (editor) return editor;
  if (gone) return <ProblemNotice siteName={settings.siteName} problem={gone} />;

  // The page is the same for everyone, so it learns only later that the visitor made the paste.
  const deletion: Action = { ...remove.action, place: remove.isMine ? 'reserved' : 'menu' };
  const actions = [
    ...(isErased ? [] : [share.action, deletion]),
    ...(paste.visibility === 'private' ? [] : [report.action]),
    NEW_PASTE,
    ownPastes,
  ];
  const strip = !isErased && (
    <>
      {share.strip}
      {held?.notice}
    </>
  );
  const author = view.kind === 'sealed' ? undefined : view.author;
  const frame = { siteName: settings.siteName, paste, author, actions, strip };
  return (
    <>
      {other && content?.kind === 'file' && <other.FileView {...frame} content={content} />}
      {content?.kind === 'text' && (
        <Viewer
          {...frame}
          content={content}
          onFork={(syntax) => openFork({ paste, content, syntax, settings, show: setEditor })}
        />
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
            onOpened={setContent}
            onGone={setGone}
          >
            {paste.burn && remove.isMine && (
              <p className="text-warning">
                You made this paste. If you open it, the person you sent it to cannot.
              </p>
            )}
          </other.SealedPrompt>
        </>
      )}
      {remove.dialog}
      {share.dialog}
      {report.dialog}
    </>
  );
}
