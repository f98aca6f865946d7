import { type ReactNode, useEffect, useRef, useState } from 'react';
import { Button, type ButtonVariant } from './button';
import { Dialog } from './dialog';
import { Form, type FormProps, type ReadField } from './form';

interface FormDialogProps extends Pick<FormProps, 'action' | 'variant' | 'onSubmit' | 'children'> {
  title: string;
  /** The button that opens it. `name` is what a screen reader hears, if its words are not enough. */
  opener: { label: string; icon?: ReactNode; name?: string; variant?: ButtonVariant; key?: string };
  /** Starts with the focus on the action, and not on Cancel. Only for what destroys nothing. */
  enterConfirms?: boolean;
  onOpen?(): void;
}

/** A button that asks before it acts. Its dialog stays, with the reason, if the action fails. */
export function FormDialog({
  title,
  opener,
  enterConfirms,
  onOpen,
  onSubmit,
  ...form
}: FormDialogProps) {
  const [holder, setHolder] = useState<HTMLElement | null>(null);
  const [open, setOpen] = useState(false);
  const isActing = useRef(false);
  const dialog = holder?.closest('dialog');
  // Closed by the browser and not by being removed, which gives the focus back to the opener.
  const close = () => dialog?.close();

  function show(): void {
    setOpen(true);
    if (dialog?.isConnected && !dialog.open) dialog.showModal();
  }

  /** One that is closed while it acts is only hidden, so that it can come back to tell of a failure. */
  function dropIfDone(): void {
    if (!isActing.current && !dialog?.open) setOpen(false);
  }

  async function act(read: ReadField): Promise<void> {
    isActing.current = true;
    try {
      await onSubmit(read);
    } catch (error) {
      show();
      throw error;
    } finally {
      isActing.current = false;
    }
    if (dialog?.open) close();
    else setOpen(false);
  }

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
        onClick={() => {
          onOpen?.();
          show();
        }}
      >
        {opener.icon}
        {opener.label}
      </Button>
      {open && (
        <Dialog title={title} onClose={dropIfDone}>
          <div ref={setHolder}>
            <Form {...form} cancel={<Button onClick={close}>Cancel</Button>} onSubmit={act} />
          </div>
        </Dialog>
      )}
    </>
  );
}
