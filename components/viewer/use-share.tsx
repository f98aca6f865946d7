import { Share2 } from 'lucide-react';
import { useState } from 'react';
import type { PasteMetadata } from '@/lib/shared/api/api-types';
import { type JustMade, takeJustMade } from '../browser/my-pastes';
import type { Action } from './controls/action';
import { useLazyDialog } from './use-lazy-dialog';
import { useWork } from './use-work';

const DIALOG = {
  title: 'Share',
  load: () => import('./dialogs/share-dialog'),
  otherwise: 'The link to share is the one in the address bar.',
};

/** Reading the editor's note removes it, and React may run an effect twice. */
function noteReader(id: string) {
  let note: JustMade | null = null;
  return async () => {
    note ??= takeJustMade(id);
    return note && { ...note, ShareStrip: (await import('./share-strip')).ShareStrip };
  };
}

export function useShare(paste: PasteMetadata) {
  const [isDismissed, setDismissed] = useState(false);
  const [readNote] = useState(() => noteReader(paste.id));
  const justMade = useWork(readNote).value;
  const { open, dialog } = useLazyDialog(DIALOG, ({ ShareDialog }, close) => (
    <ShareDialog paste={paste} onClose={close} />
  ));

  const action: Action = { label: 'Share', icon: Share2, key: 's', place: 'wide', does: open };
  const strip = justMade && !isDismissed && (
    <justMade.ShareStrip
      paste={paste}
      linkCopied={justMade.linkCopied}
      onMore={open}
      onDismiss={() => setDismissed(true)}
    />
  );
  return { action, strip, dialog };
}
