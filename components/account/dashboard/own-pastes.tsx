import { Trash2 } from 'lucide-react';
import { useState } from 'react';
import type { PasteMetadata } from '@/lib/shared/api/api-types';
import { countOf } from '@/lib/shared/units/count';
import { forgetPaste } from '../../browser/my-pastes';
import { sendJson } from '../../browser/api';
import { CheckField } from '../../ui/fields';
import { FormDialog } from '../../ui/form-dialog';
import { List, useList } from '../../ui/list';
import { TextLink } from '../../ui/text';
import { PasteSummary } from '../paste-summary';
import { useRefresh } from '../use-account';
import type { Filters } from './filters';
import { inBatches } from './in-batches';

async function deleteAll(all: string[]): Promise<void> {
  for (const ids of inBatches(all)) {
    await sendJson('POST', '/account/pastes/delete', { ids });
    ids.forEach(forgetPaste);
  }
}

function Empty({ filters }: { filters: Filters }) {
  if (Object.values(filters).some(Boolean)) return 'No paste matches. Change or clear the filters.';
  return (
    <>
      Nothing yet. <TextLink href="/">Make a paste</TextLink>, and it will be listed here.
    </>
  );
}

export function OwnPastes({ filters, tell }: { filters: Filters; tell(news: string): void }) {
  const list = useList<PasteMetadata>('/pastes', filters);
  const refresh = useRefresh('/pastes', '/account');
  const [ticked, setTicked] = useState<ReadonlySet<string>>(new Set());

  // Only what is in the list can be deleted, whatever was ticked under other filters.
  const listed = list.items.map(({ id }) => id);
  const chosen = listed.filter((id) => ticked.has(id));
  const all = chosen.length === listed.length;
  const howMany = countOf(chosen.length, 'paste');

  function toggle(id: string): void {
    setTicked(new Set(ticked.has(id) ? chosen.filter((other) => other !== id) : [...chosen, id]));
  }

  async function deleteChosen(): Promise<void> {
    await deleteAll(chosen).finally(refresh);
    tell(`Deleted ${howMany}.`);
  }

  const head = (
    <div className="sticky top-0 flex h-12 items-center justify-between gap-3 rounded-t-xl border-b border-line bg-bar pr-2 pl-4">
      <CheckField
        checked={all}
        ref={(box) => void (box && (box.indeterminate = chosen.length > 0 && !all))}
        onChange={() => setTicked(new Set(all ? [] : listed))}
      >
        <span className="pl-0.5 text-muted">
          Select all<span className="max-sm:sr-only"> {listed.length} shown</span>
        </span>
      </CheckField>
      {chosen.length > 0 && (
        <FormDialog
          opener={{ icon: <Trash2 aria-hidden />, label: `Delete ${howMany}` }}
          title={`Delete ${howMany}?`}
          action="Delete for good"
          variant="danger"
          onSubmit={deleteChosen}
        >
          <p className="text-muted">
            {chosen.length === 1 ? 'Its link' : 'Their links'} will stop working for everyone. This
            cannot be undone.
          </p>
        </FormDialog>
      )}
    </div>
  );

  return (
    <List label="Pastes" list={list} head={head} empty={<Empty filters={filters} />}>
      {(paste) => (
        <li key={paste.id} className="flex pr-4 last:rounded-b-xl has-checked:bg-accent-tint/50">
          <label className="cursor-pointer pt-3.5 pr-3 pl-4">
            <input
              type="checkbox"
              aria-label={`Select ${paste.title ?? paste.id}`}
              checked={ticked.has(paste.id)}
              onChange={() => toggle(paste.id)}
              className="block size-4 scroll-mt-16"
            />
          </label>
          <div className="flex min-w-0 flex-1 py-3">
            <PasteSummary own paste={paste} />
          </div>
        </li>
      )}
    </List>
  );
}
