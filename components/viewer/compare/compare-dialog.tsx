import { useState } from 'react';
import { parseFragment } from '@/lib/shared/paste/fragment';
import { isPasteId } from '@/lib/shared/paste/paste-id';
import { Dialog } from '../../ui/dialog';
import { FieldForm } from '../controls/field-form';
import { keysFragment } from './keys';

export function CompareDialog({ id, onClose }: { id: string; onClose(): void }) {
  const [failure, setFailure] = useState<string | null>(null);

  function compare(typed: string): void {
    const [address = '', hash = ''] = typed.trim().split('#');
    const path = address.replace(/^(?:https?:\/\/)?[^/]*\/(?:raw\/)?/, '');
    const [other = ''] = path.split(/[./?]/);
    if (!isPasteId(other)) return setFailure('Enter the link of a paste on this site, or its id.');
    const keys = [location.hash, hash].flatMap((each) => parseFragment(each).key ?? []);
    location.assign(new URL(`/${id}/compare/${other}${keysFragment(keys)}`, location.origin));
  }

  return (
    <Dialog title="Compare with another paste" onClose={onClose}>
      <FieldForm label="Its link" action="Compare" failure={failure} onSubmit={compare} />
    </Dialog>
  );
}
