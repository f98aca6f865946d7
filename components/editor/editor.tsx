'use client';

import { useState } from 'react';
import { type SharedPaste, SharePage } from '../share/share-page';
import { canOpen, openPaste } from './save/hand-over';
import { Workspace, type WorkspaceProps } from './workspace';
import './editor.css';

/** Fills the window. A paste that should not be opened once it is saved is shared from here. */
export function Editor(props: Omit<WorkspaceProps, 'onSaved'>) {
  const [shared, setShared] = useState<SharedPaste | null>(null);
  if (shared) return <SharePage siteName={props.settings.siteName} {...shared} />;
  const onSaved = (saved: SharedPaste) => (canOpen(saved) ? openPaste(saved) : setShared(saved));
  return <Workspace {...props} onSaved={onSaved} />;
}
