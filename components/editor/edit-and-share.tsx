import { type ReactNode, useState } from 'react';
import type { EditorSettings } from '@/lib/shared/pages/editor-settings';
import { unreachable } from '../browser/api';
import { SharePage } from '../share/share-page';
import type { Fork } from './fork/fork';
import { keepShared, pushFork } from './history-entry';
import { canOpen, goToPaste, receivePaste, type Saved } from './save/hand-over';
import type { Created } from './save/send';
import { SignInPrompt } from './sign-in-prompt';
import { Workspace } from './workspace';
import './editor.css';

interface EditAndShareProps {
  settings: EditorSettings;
  fork?: Fork;
  formKey?: string;
}

/** Fills the window. A paste that should not be opened once it is saved is shared from here. */
export function EditAndShare({ settings, fork, formKey }: EditAndShareProps) {
  const { siteName, username, anonymousPastes } = settings;
  const [sharePage, setSharePage] = useState<ReactNode>(null);

  async function onSaved(created: Created, how: Saved, erased?: Promise<void>): Promise<void> {
    if (!('url' in created)) throw unreachable();
    const [saved] = await Promise.all([receivePaste(created, how, settings), erased]);
    // Its author may have gone Back during the save, and the original keeps its own entry.
    if (fork) pushFork(fork.entry);
    // Back from a saved fork leads to the original, and not to an editor with nothing in it.
    if (canOpen(saved)) return goToPaste(saved, fork ? 'replace' : 'assign');
    keepShared(saved, fork?.entry);
    (fork?.show ?? setSharePage)(<SharePage siteName={siteName} {...saved} />);
  }

  if (username === null && !anonymousPastes) {
    return <SignInPrompt settings={settings} onBack={fork && (() => history.back())} />;
  }
  if (sharePage) return sharePage;
  return <Workspace settings={settings} fork={fork} formKey={formKey} onSaved={onSaved} />;
}
