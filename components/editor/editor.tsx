'use client';

import { useEffect, useState } from 'react';
import { noteSignedIn } from '../browser/session-hint';
import { type SharedPaste, SharePage } from '../share/share-page';
import { canOpen, goToPaste } from './save/hand-over';
import { SignInPrompt } from './sign-in-prompt';
import { Workspace, type WorkspaceProps } from './workspace';
import './editor.css';

/** Fills the window. A paste that should not be opened once it is saved is shared from here. */
export function Editor(props: Omit<WorkspaceProps, 'onSaved'>) {
  const { siteName, username, anonymousPastes } = props.settings;
  const [shared, setShared] = useState<SharedPaste | null>(null);
  useEffect(() => noteSignedIn(username !== null), [username]);

  if (username === null && !anonymousPastes) {
    return <SignInPrompt siteName={siteName} onBack={props.onCancel} />;
  }
  if (shared) return <SharePage siteName={siteName} {...shared} />;
  const onSaved = (saved: SharedPaste) => (canOpen(saved) ? goToPaste(saved) : setShared(saved));
  return <Workspace {...props} onSaved={onSaved} />;
}
