import { type ReactNode, useEffect, useState } from 'react';
import { Button, type ButtonVariant } from '../../ui/button';
import { Dialog } from '../../ui/dialog';
import { Form, type FormProps } from './form';

interface FormDialogProps extends Pick<FormProps, 'action' | 'variant' | 'onSubmit' | 'children'> {
  title: string;
  /** The button that opens it. `name` is what a screen reader hears, if its words are not enough. */
  opener: { label: ReactNode; name?: string; variant?: ButtonVariant; key?: string };
  /** Starts with the focus on the action, and not on Cancel. Only for what destroys nothing. */
  enterConfirms?: boolean;
}

/** A button that asks before it acts. Its dialog stays, with the reason, if the action fails. */
export function FormDialog({ title, opener, enterConfirms, onSubmit, ...form }: FormDialogProps) {
  const [holder, setHolder] = useState<HTMLElement | null>(null);
  const [open, setOpen] = useState(false);
  // Closed by the browser and not by being removed, which gives the focus back to the opener.
  const close = () => holder?.closest('dialog')?.close();

  useEffect(() => {
    if (enterConfirms) holder?.querySelector<HTMLElement>('[type=submit]')?.focus();
  }, [enterConfirms, holder]);

  return (
    <>
      <Button
        variant={opener.variant}
        aria-label={opener.name}
        aria-keyshortcuts={opener.key}
        title={opener.key && `Shortcut: ${opener.key}`}
        onClick={() => setOpen(true)}
      >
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
