import { type ReactNode, useState } from 'react';
import { Dialog } from '../ui/dialog';
import { useWork } from './use-work';

interface LazyDialog<Module> {
  title: string;
  load(): Promise<Module>;
  /** What to do instead, if its code cannot be fetched. */
  otherwise?: string;
}

/** A dialog whose code is fetched when it is first opened. */
export function useLazyDialog<Module>(
  { title, load, otherwise = 'Check your connection and try again.' }: LazyDialog<Module>,
  render: (loaded: Module, close: () => void) => ReactNode,
) {
  const [isOpen, setOpen] = useState(false);
  const { value: loaded, failure, retry } = useWork(load, isOpen);

  function close(): void {
    setOpen(false);
    if (failure) retry();
  }

  const apology = failure && (
    <Dialog title={title} onClose={close}>
      The server could not be reached. {otherwise}
    </Dialog>
  );
  return {
    isOpen,
    open: () => setOpen(true),
    dialog: isOpen && (loaded ? render(loaded, close) : apology),
  };
}
