import { Trash2 } from 'lucide-react';
import { useState } from 'react';
import { flushSync } from 'react-dom';
import { Button, type ButtonVariant } from '../ui/button';
import { DeleteDialog } from './delete-dialog';
import type { Deletion } from './delete-paste';

interface DeleteButtonProps {
  /** Its owner needs no token. */
  paste: { id: string; deleteToken?: string };
  /** What a screen reader hears after "Delete". */
  name: string;
  iconOnly?: boolean;
  variant?: ButtonVariant;
  onDeleted(deletion: Deletion): unknown;
}

export function DeleteButton(props: DeleteButtonProps) {
  const { paste, name, iconOnly = false, variant = 'quiet', onDeleted } = props;
  const [asking, setAsking] = useState(false);

  function finish(deletion: Deletion): void {
    // While the dialog is open, nothing outside it can be given the focus.
    flushSync(() => setAsking(false));
    onDeleted(deletion);
  }

  return (
    <>
      <Button
        variant={variant}
        className="noscript:hidden"
        aria-label={`Delete ${name}`}
        title={iconOnly ? 'Delete' : undefined}
        onClick={() => setAsking(true)}
      >
        <Trash2 aria-hidden />
        {!iconOnly && 'Delete'}
      </Button>
      {asking && (
        <DeleteDialog
          id={paste.id}
          deleteToken={paste.deleteToken ?? null}
          onDeleted={finish}
          onClose={() => setAsking(false)}
        />
      )}
    </>
  );
}
