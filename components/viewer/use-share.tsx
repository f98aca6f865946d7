import { Share2 } from 'lucide-react';
import { useState } from 'react';
import type { PasteMetadata } from '@/lib/shared/api-types';
import { type JustMade, takeJustMade } from '../browser/my-pastes';
import { Dialog } from '../ui/dialog';
import type { Action } from './controls/action';
import { ShareStrip } from './share-strip';
import { useWork } from './use-work';

const loadDialog = () => import('./dialogs/share-dialog');

/** Reading the editor's note removes it, and React may run an effect twice. */
function noteReader(id: string) {
  let note: JustMade | null = null;
  return async () => (note ??= takeJustMade(id));
}

export function useShare(paste: PasteMetadata) {
  const [isOpen, setOpen] = useState(false);
  const [isDismissed, setDismissed] = useState(false);
  const [readNote] = useState(() => noteReader(paste.id));
  const justMade = useWork(readNote).value;
  const { value: loaded, failure, retry } = useWork(loadDialog, isOpen);

  const open = () => setOpen(true);
  function close(): void {
    setOpen(false);
    if (failure) retry();
  }

  const action: Action = { label: 'Share', icon: Share2, key: 's', place: 'wide', does: open };
  const strip = justMade && !isDismissed && (
    <ShareStrip
      paste={paste}
      linkCopied={justMade.linkCopied}
      onMore={open}
      onDismiss={() => setDismissed(true)}
    />
  );
  const dialog = loaded ? (
    <loaded.ShareDialog paste={paste} onClose={close} />
  ) : (
    failure && (
      <Dialog title="Share" onClose={close}>
        The server could not be reached. The link to share is the one in the address bar.
      </Dialog>
    )
  );
  return { action, strip, dialog: isOpen && dialog };
}
