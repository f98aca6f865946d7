'use client';

import { useCallback, useSyncExternalStore } from 'react';
import { findMyPaste, rememberPaste } from '../browser/my-pastes';
import { type SharedPaste, SharePage } from './share-page';

type FormShareProps = Omit<SharedPaste, 'linkCopied' | 'remembered'> & { siteName: string };

/** Where the plain form ends. It can be sent before scripts have loaded, so they may run here. */
export function FormSharePage(props: FormShareProps) {
  const { paste } = props;
  const remember = useCallback(
    (onStored: () => void) => {
      if (!paste.owned && rememberPaste(paste)) onStored();
      return () => {};
    },
    [paste],
  );
  const remembered = useSyncExternalStore(
    remember,
    () => findMyPaste(paste.id) !== null,
    () => false,
  );
  return <SharePage {...props} linkCopied={false} remembered={remembered} />;
}
