import { useMutation } from '@tanstack/react-query';
import { Trash2 } from 'lucide-react';
import { useState } from 'react';
import { flushSync } from 'react-dom';
import { deletePaste, nullIf } from '../browser/api';
import { forgetPaste, type MyPaste } from '../browser/my-pastes';
import { Button } from '../ui/button';
import { Dialog } from '../ui/dialog';

/** One that was burned, or deleted from elsewhere, is as gone as was wanted. */
async function deleteAndForget({ id, deleteToken }: MyPaste): Promise<void> {
  await deletePaste(id, deleteToken).catch(nullIf('gone', 'not_found'));
  forgetPaste(id);
}

interface DeleteButtonProps {
  paste: MyPaste;
  /** What a screen reader hears after "Delete". */
  name: string;
  onDeleted(): unknown;
}

export function DeleteButton({ paste, name, onDeleted }: DeleteButtonProps) {
  const [asking, setAsking] = useState(false);
  const deletion = useMutation({
    mutationFn: deleteAndForget,
    onSuccess() {
      // While the dialog is open, nothing outside it can be given the focus.
      flushSync(() => setAsking(false));
      return onDeleted();
    },
  });

  function close(): void {
    setAsking(false);
    deletion.reset();
  }

  return (
    <>
      <Button
        variant="quiet"
        className="noscript:hidden"
        aria-label={`Delete ${name}`}
        onClick={() => setAsking(true)}
      >
        <Trash2 aria-hidden />
        Delete
      </Button>
      {asking && (
        <Dialog title="Delete this paste?" onClose={close}>
          <p className="text-muted">
            Its link will stop working for everyone. This cannot be undone.
          </p>
          {deletion.error && (
            <p role="alert" className="mt-3 text-danger">
              Not deleted. {deletion.error.message}
            </p>
          )}
          <form method="dialog" className="mt-4 flex justify-end gap-2">
            <Button type="submit">Keep it</Button>
            <Button
              variant="danger"
              aria-disabled={deletion.isPending}
              onClick={() => deletion.isPending || deletion.mutate(paste)}
            >
              {deletion.isPending ? 'Deleting…' : 'Delete for good'}
            </Button>
          </form>
        </Dialog>
      )}
    </>
  );
}
