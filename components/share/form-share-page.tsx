'use client';

import { useCallback, useSyncExternalStore } from 'react';
import { findMyPaste, type MyPaste, rememberPaste } from '../browser/my-pastes';
import { SharePage } from './share-page';

/** Where the plain form ends. It can be sent before scripts have loaded, so they may run here. */
export function FormSharePage(props: { siteName: string; paste: MyPaste; link: string }) {
  const { paste } = props;
  const remember = useCallback(
    (onStored: () => void) => {
      if (rememberPaste(paste)) onStored();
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
