import { Undo2 } from 'lucide-react';
import { useState } from 'react';
import { flushSync } from 'react-dom';
import { deletePaste, hasCode } from '../../browser/api';
import { alreadyGone } from '../../share/delete-paste';
import { Button } from '../../ui/button';
import { Dialog } from '../../ui/dialog';
import { dropReceipt, type Receipt } from './receipts';

interface WithdrawProps {
  receipt: Receipt;
  /** With a sentence on what became of it. */
  onDone(outcome: string): void;
}

function WithdrawDialog({ receipt, onDone, onClose }: WithdrawProps & { onClose(): void }) {
  const { id, deleteToken, owner } = receipt;
  const [failure, setFailure] = useState<string | null>(null);
  const [isBusy, setBusy] = useState(false);

  async function withdraw(): Promise<void> {
    if (isBusy) return;
    setBusy(true);
    try {
      const outcome = await deletePaste(id, deleteToken).then(
        () => `It is deleted, and ${owner} can no longer open it.`,
        (error: unknown) => alreadyGone(error).detail,
      );
      dropReceipt(id);
      // While the dialog is open, nothing outside it can be given the focus.
      flushSync(onClose);
      onDone(outcome);
    } catch (error) {
      // The reply may have been lost after the paste was deleted.
      const isUnknown = hasCode(error, 'unavailable');
      const outcome = isUnknown ? 'It may not have been withdrawn.' : 'Not withdrawn.';
      setFailure(`${outcome} ${(error as Error).message}`);
      setBusy(false);
    }
  }

  return (
    <Dialog title="Withdraw this paste?" onClose={onClose}>
      <p className="text-muted">
        It will be deleted, but {owner} may have read it already. It still counts as a use of the
        request link.
      </p>
      <p role="alert" className="mt-3 text-danger empty:hidden">
        {failure}
      </p>
      <form method="dialog" className="mt-4 flex flex-wrap justify-end gap-2">
        <Button type="submit">Keep it</Button>
        <Button variant="danger" aria-busy={isBusy} onClick={withdraw}>
          {isBusy ? 'Withdrawing…' : 'Withdraw for good'}
        </Button>
      </form>
    </Dialog>
  );
}

export function WithdrawButton(props: WithdrawProps) {
  const [asking, setAsking] = useState(false);
  return (
    <>
      <Button onClick={() => setAsking(true)}>
        <Undo2 aria-hidden />
        Withdraw
      </Button>
      {asking && <WithdrawDialog {...props} onClose={() => setAsking(false)} />}
    </>
  );
}
