import { Trash2 } from 'lucide-react';
import { useState, useSyncExternalStore } from 'react';
import type { PasteMetadata } from '@/lib/shared/api-types';
import { findMyPaste } from '../browser/my-pastes';
import type { Action } from './controls/action';
import { DeleteDialog } from './dialogs/delete-dialog';

function onStorage(changed: () => void) {
  addEventListener('storage', changed);
  return () => removeEventListener('storage', changed);
}

/** Delete is in plain sight for whoever made the paste, and in the menu for everyone else. */
export function useDelete(paste: PasteMetadata, onDeleted: () => void) {
  const [isAsking, setAsking] = useState(false);
  const isMine = useSyncExternalStore(
    onStorage,
    () => findMyPaste(paste.id) !== null,
    () => false,
  );
  const action: Action = {
    label: 'Delete',
    icon: Trash2,
    place: isMine ? 'wide' : 'menu',
    does: () => setAsking(true),
  };
  const dialog = isAsking && (
    <DeleteDialog paste={paste} onDeleted={onDeleted} onClose={() => setAsking(false)} />
  );
  return { action, dialog, isMine };
}
