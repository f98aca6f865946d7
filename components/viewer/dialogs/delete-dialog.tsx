import { useState } from 'react';
import type { PasteMetadata } from '@/lib/shared/api/api-types';
import { deletePaste, hasCode, nullIf } from '../../browser/api';
import { findMyPaste, forgetPaste } from '../../browser/my-pastes';
import { Button } from '../../ui/button';
import { Dialog } from '../../ui/dialog';
import { FieldForm } from '../controls/field-form';
import { failureMessage } from '../failure-message';

interface DeleteDialogProps {
  paste: PasteMetadata;
  isOwner: boolean;
  onDeleted(): void;
  onClose(): void;
}

const WRONG_TOKEN = 'That is not the delete token of this paste.';

/** Whoever deletes a paste opens its link next, and must not be shown their own cached copy. */
async function dropCachedCopies({ url, rawUrl }: PasteMetadata): Promise<void> {
  const addresses = new Set([url, location.origin + location.pathname, rawUrl]);
  await Promise.allSettled(
    [...addresses].map((address) => fetch(address, { cache: 'reload', mode: 'no-cors' })),
  );
}

export function DeleteDialog({ paste, isOwner, onDeleted, onClose }: DeleteDialogProps) {
  const [knownToken] = useState(() => findMyPaste(paste.id)?.deleteToken ?? null);
  const mayDelete = isOwner || knownToken !== null;
  const [failure, setFailure] = useState<string | null>(null);
  const [isBusy, setBusy] = useState(false);

  async function remove(token: string | null): Promise<void> {
    if (isBusy) return;
    // A header could not even carry anything else.
    if (token !== null && !/^[!-~]+$/.test(token)) return setFailure(WRONG_TOKEN);
    setBusy(true);
    try {
      await deletePaste(paste.id, token).catch(nullIf('gone'));
    } catch (error) {
      const isWrong = token !== null && hasCode(error, 'forbidden');
      setFailure(isWrong ? WRONG_TOKEN : failureMessage(error));
      return setBusy(false);
    }
    forgetPaste(paste.id);
    await dropCachedCopies(paste);
    onDeleted();
  }

  return (
    <Dialog title="Delete this paste?" onClose={onClose}>
      <p className="text-muted">
        Its link stops working for everyone. This cannot be undone.
        {!mayDelete && ' It takes the delete token that was given when the paste was made.'}
      </p>
      {mayDelete ? (
        <>
          <p role="alert" className="mt-2 text-danger empty:hidden">
            {failure}
          </p>
          <form method="dialog" className="mt-5 flex justify-end gap-2">
            <Button type="submit">Keep it</Button>
            <Button variant="danger" aria-busy={isBusy} onClick={() => remove(knownToken)}>
              Delete
            </Button>
          </form>
        </>
      ) : (
        <FieldForm
          label="Delete token"
          action="Delete"
          variant="danger"
          failure={failure}
          aria-busy={isBusy}
          onSubmit={(typed) => void remove(typed.trim())}
        />
      )}
    </Dialog>
  );
}
