import { type FormEvent, useEffect, useState } from 'react';
import type { PasteMetadata } from '@/lib/shared/api/api-types';
import { parseDeleteLink } from '@/lib/shared/paste/delete-link';
import { fetchJson, hasCode, tokenHeaders } from '../browser/api';
import { Button } from '../ui/button';
import { Dialog } from '../ui/dialog';
import { TextField } from '../ui/fields';
import { deleteAndForget, deleteVersion, type Deletion } from './delete-paste';

interface DeleteDialogProps {
  id: string;
  /** Null for its owner, who needs none. Without one, the dialog asks for it. */
  deleteToken: string | null | undefined;
  /** It is opened from the page of one version, which can be deleted by itself. */
  offersOne?: boolean;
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

/** Null if the server cannot say. */
function describe(id: string, deleteToken: string | null): Promise<PasteMetadata | null> {
  const headers = tokenHeaders(deleteToken);
  return fetchJson<PasteMetadata>(`/pastes/${id}`, { headers }).catch(() => null);
}

function consequence(versions: number | null): string {
  if (versions === null)
    return 'Its link will stop working for everyone, with any versions it has.';
  return versions > 1
    ? `All ${versions} of its versions will be deleted, and their links will stop working for everyone.`
    : 'Its link will stop working for everyone.';
}

export function DeleteDialog(props: DeleteDialogProps) {
  const { id, deleteToken, offersOne, onDeleted, onClose } = props;
  const [paste, setPaste] = useState<PasteMetadata | null>(null);
  const [typed, setTyped] = useState('');
  const [failure, setFailure] = useState<string | null>(null);
  const [isBusy, setBusy] = useState(false);
  const mustAsk = deleteToken === undefined;
  const versions = paste && (paste.versionCount ?? 1);
  const isSeries = (versions ?? 1) > 1;

  useEffect(() => void describe(id, deleteToken ?? null).then(setPaste), [id, deleteToken]);

  async function submit(event: FormEvent, remove = deleteAndForget): Promise<void> {
    event.preventDefault();
    if (isBusy) return;
    const token = mustAsk ? (parseDeleteLink(typed)?.deleteToken ?? typed.trim()) : deleteToken;
    // A header could not even carry anything else.
    if (token !== null && !/^[!-~]+$/.test(token)) return setFailure(WRONG_TOKEN);
    setBusy(true);
    try {
      onDeleted(await remove(id, token, paste?.burn));
    } catch (error) {
      setFailure(failureOf(error, token));
      setBusy(false);
    }
  }

  return (
    <Dialog title="Delete this paste?" onClose={onClose}>
      <form onSubmit={submit} className="grid grid-cols-1 gap-3">
        <p className="text-muted">
          {consequence(versions)} This cannot be undone.
          {isSeries && !offersOne && ' To delete only one, open that version and delete it there.'}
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
        <div className="mt-1 flex flex-wrap justify-end gap-2">
          <Button onClick={({ currentTarget }) => currentTarget.closest('dialog')?.close()}>
            Keep it
          </Button>
          {isSeries && offersOne && (
            <Button onClick={(event) => submit(event, deleteVersion)}>This version only</Button>
          )}
          <Button type="submit" variant="danger" aria-busy={isBusy}>
            {isBusy ? 'Deleting…' : isSeries ? `Delete all ${versions}` : 'Delete for good'}
          </Button>
        </div>
      </form>
    </Dialog>
  );
}
