import { useState } from 'react';
import { parseFragment } from '@/lib/shared/paste/fragment';
import { Dialog } from '../../ui/dialog';
import { FieldForm } from '../controls/field-form';
import type { LineRange } from '../use-chosen-lines';

interface GoToDialogProps {
  onGo(lines: LineRange): void;
  onClose(): void;
}

export function GoToDialog({ onGo, onClose }: GoToDialogProps) {
  const [failure, setFailure] = useState<string | null>(null);

  function go(typed: string): void {
    const { lines } = parseFragment(`L${typed.replace(/[\s,L#]/gi, '')}`);
    if (lines) onGo(lines);
    else setFailure('Enter a line such as 120, or a range such as 10-20.');
  }

  return (
    <Dialog title="Go to line" onClose={onClose}>
      <FieldForm
        label="Line or range"
        placeholder="120, or 10-20"
        action="Go"
        failure={failure}
        onSubmit={go}
      />
    </Dialog>
  );
}
