import { useEffect, useState } from 'react';
import type { LineRange } from './use-chosen-lines';
import { useLazyDialog } from './use-lazy-dialog';

const DIALOG = { title: 'Go to line', load: () => import('./dialogs/go-to-dialog') };

/** People type the number straight after the key, so what comes before the dialog is kept for it. */
export function useGoTo(onGo: (lines: LineRange) => void) {
  const [typedAhead] = useState<string[]>([]);
  const goTo = useLazyDialog(DIALOG, ({ GoToDialog }, close) => (
    <GoToDialog typedAhead={typedAhead} onGo={onGo} onClose={close} />
  ));
  const isAwaited = goTo.isOpen && !goTo.dialog;

  useEffect(() => {
    if (!isAwaited) return;
    typedAhead.splice(0);
    function keep(event: KeyboardEvent): void {
      if (event.ctrlKey || event.metaKey) return;
      event.preventDefault();
      typedAhead.push(event.key);
    }
    addEventListener('keydown', keep, true);
    return () => removeEventListener('keydown', keep, true);
  }, [isAwaited, typedAhead]);

  return goTo;
}
