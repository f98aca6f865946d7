import { type FormEvent, useState } from 'react';
import { parseDeleteLink } from '@/lib/shared/paste/delete-link';
import { hasCode } from '../browser/api';
import { Button } from '../ui/button';
import { Dialog } from '../ui/dialog';
import { TextField } from '../ui/fields';
import { deleteAndForget, type Deletion } from './delete-paste';

interface DeleteDialogProps {
  id: string;
  /** Null for its owner, who needs none. Without one, the dialog asks for it. */
  deleteToken: string | null | undefined;
  onDeleted(deletion: Deletion): unknown;
  onClose(): void;
}

const WRONG_TOKEN = 'That is not the delete token or link of this paste.';
const NOT_OWNER = 'You are no longer signed in as its owner. Sign in, and try again.';

function failureOf(error: unknown, token: string | null): string {
  if (hasCode(error, 'forbidden')) return token === null ? NOT_OWNER : WRONG_TOKEN;
  // The reply may have been lost after the paste was deleted.
  const outcome = hasCode(error, 'unavailable') ? 'It may not have been deleted.' : 'Not deleted.';
  return `${outcome} ${(error as Error).message}`;
}

export function DeleteDialog({ id, deleteToken, onDeleted, onClose }: DeleteDialogProps) {
  const [typed, setTyped] = useState('');
  const [failure, setFailure] = useState<string | null>(null);
  const [isBusy, setBusy] = useState(false);
  const mustAsk = deleteToken === undefined;

  async function submit(event: FormEvent): Promise<void> {
    event.preventDefault();
    if (isBusy) return;
    const token = mustAsk ? (parseDeleteLink(typed)?.deleteToken ?? typed.trim()) : deleteToken;
    // A header could not even carry anything else.
    if (token !== null && !/^[!-~]+$/.test(token)) return setFailure(WRONG_TOKEN);
    setBusy(true);
    try {
      onDeleted(await deleteAndForget(id, token));
    } catch (error) {
      setFailure(failureOf(error, token));
      setBusy(false);
    }
  }

  return (
    <Dialog title="Delete this paste?" onClose={onClose}>
      <form onSubmit={submit} className="grid grid-cols-1 gap-3">
        <p className="text-muted">
          Its link will stop working for everyone. This cannot be undone.
          {mustAsk && ' You need the delete token or link that was given when it was made.'}
        </p>
        {mustAsk && (
          <TextField
            name="token"
            label="Delete token or link"
            required
            autoComplete="off"
            value={typed}
            onChange={({ target }) => setTyped(target.value)}
          />
        )}
        <p role="alert" className="text-danger empty:hidden">
          {failure}
        </p>
        <div className="mt-1 flex justify-end gap-2">
          <Button onClick={({ currentTarget }) => currentTarget.closest('dialog')?.close()}>
            Keep it
          </Button>
          <Button type="submit" variant="danger" aria-busy={isBusy}>
            {isBusy ? 'Deleting…' : 'Delete for good'}
          </Button>
        </div>
      </form>
    </Dialog>
  );
}
