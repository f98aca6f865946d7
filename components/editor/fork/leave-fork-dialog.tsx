import { Button } from '../../ui/button';
import { Dialog } from '../../ui/dialog';

interface LeaveForkDialogProps {
  isEdit: boolean;
  onStay(): void;
  onLeave(): void;
}

export function LeaveForkDialog({ isEdit, onStay, onLeave }: LeaveForkDialogProps) {
  return (
    <Dialog title={isEdit ? 'Discard your changes?' : 'Discard this fork?'} onClose={onStay}>
      <p className="text-muted">Your changes have not been saved. The original stays as it is.</p>
      <form method="dialog" className="mt-4 flex justify-end gap-2">
        <Button type="submit">Keep editing</Button>
        <Button variant="danger" onClick={onLeave}>
          Discard
        </Button>
      </form>
    </Dialog>
  );
}
