import { type ReactNode, useState } from 'react';
import { Button, type ButtonVariant } from '../../ui/button';
import { Dialog } from '../../ui/dialog';
import { Form, type FormProps } from './form';

interface FormDialogProps extends Pick<FormProps, 'action' | 'variant' | 'onSubmit' | 'children'> {
  title: string;
  /** The button that opens it. `name` is what a screen reader hears, if its words are not enough. */
  opener: { label: ReactNode; name?: string; variant?: ButtonVariant };
}

/** A button that asks before it acts. Its dialog stays, with the reason, if the action fails. */
export function FormDialog({ title, opener, onSubmit, ...form }: FormDialogProps) {
  const [holder, setHolder] = useState<HTMLElement | null>(null);
  const [open, setOpen] = useState(false);
  // Closed by the browser and not by being removed, which gives the focus back to the opener.
  const close = () => holder?.closest('dialog')?.close();

  return (
    <>
      <Button variant={opener.variant} aria-label={opener.name} onClick={() => setOpen(true)}>
        {opener.label}
      </Button>
      {open && (
        <Dialog title={title} onClose={() => setOpen(false)}>
          <div ref={setHolder}>
            <Form
              {...form}
              cancel={<Button onClick={close}>Cancel</Button>}
              onSubmit={(read) => onSubmit(read).then(close)}
            />
          </div>
        </Dialog>
      )}
    </>
  );
}
