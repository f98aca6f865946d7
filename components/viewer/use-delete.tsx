import { Trash2 } from 'lucide-react';
import { useCallback, useSyncExternalStore } from 'react';
import type { PasteMetadata } from '@/lib/shared/api/api-types';
import { tokenOf } from '../browser/my-pastes';
import { maybeSignedIn } from '../browser/session-hint';
import type { Deletion } from '../share/delete-paste';
import type { Action } from './controls/action';
import { loadOtherScreens } from './server-render';
import { useLazyDialog } from './use-lazy-dialog';
import { useWork } from './use-work';

const DIALOG = {
  title: 'Delete',
  // The page that says it is gone must be at hand before anything is deleted.
  load: async () => (await Promise.all([import('../share/delete-dialog'), loadOtherScreens()]))[0],
};

function onStorage(changed: () => void) {
  addEventListener('storage', changed);
  return () => removeEventListener('storage', changed);
}

/** Delete is in plain sight for whoever made the paste, and in the menu for everyone else. */
export function useDelete(paste: PasteMetadata, onDeleted: (deletion: Deletion) => void) {
  const token = useSyncExternalStore(
    onStorage,
    () => tokenOf(paste),
    () => undefined,
  );
  const { id, mine } = paste;
  const askServer = useCallback(
    async () => maybeSignedIn() && (await import('../browser/api')).ownsPaste(id),
    [id],
  );
  const isOwner = useWork(askServer, !mine).value || mine === true;
  const isMine = token !== undefined || isOwner;

  const { open, dialog } = useLazyDialog(DIALOG, ({ DeleteDialog }, close) => (
    <DeleteDialog
      id={id}
      deleteToken={token ?? (isOwner ? null : undefined)}
      offersOne
      onDeleted={onDeleted}
      onClose={close}
    />
  ));
  const place = isMine ? 'wide' : 'menu';
  const action: Action = { label: 'Delete', icon: Trash2, place, does: open };
  return { action, dialog, isMine };
}
