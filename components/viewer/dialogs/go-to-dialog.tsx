import { useEffect, useRef, useState } from 'react';
import { parseFragment } from '@/lib/shared/paste/fragment';
import { Dialog } from '../../ui/dialog';
import { FieldForm } from '../controls/field-form';
import type { LineRange } from '../use-chosen-lines';

interface GoToDialogProps {
  /** The keys that were pressed while its code was on its way. It takes them out. */
  typedAhead: string[];
  onGo(lines: LineRange): void;
  onClose(): void;
}

export function GoToDialog({ typedAhead, onGo, onClose }: GoToDialogProps) {
  const [failure, setFailure] = useState<string | null>(null);
  const field = useRef<HTMLInputElement>(null);

  useEffect(() => {
    const input = field.current;
    if (!input) return;
    for (const key of typedAhead.splice(0)) {
      if (key === 'Escape') return onClose();
      if (key === 'Enter') return input.form?.requestSubmit();
      if (key === 'Backspace') input.value = input.value.slice(0, -1);
      else if (key.length === 1) input.value += key;
    }
  }, [typedAhead, onClose]);

  function go(typed: string): void {
    const { lines } = parseFragment(`L${typed.replace(/[\s,L#]/gi, '')}`);
    if (!lines) return setFailure('Enter a line such as 120, or a range such as 10-20.');
    onClose();
    onGo(lines);
  }

  return (
    <Dialog title="Go to line" onClose={onClose}>
      <FieldForm
        ref={field}
        label="Line or range"
        placeholder="120, or 10-20"
        action="Go"
        failure={failure}
        onSubmit={go}
      />
    </Dialog>
  );
}
