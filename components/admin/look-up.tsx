'use client';

import { invalidField } from '@/lib/shared/errors';
import type { QueueItem } from '@/lib/shared/api/moderation-types';
import { isPasteId } from '@/lib/shared/paste/paste-id';
import { hasCode } from '../browser/api';
import { TextField } from '../ui/fields';
import { Form, type ReadField } from '../ui/form';
import { Waiting } from '../ui/list';
import { useNews } from '../ui/use-news';
import { useApi, useRefresh } from '../account/use-account';
import { useHash } from '../browser/use-hash';
import { Case } from './case/case';
import { Timeline } from './case/timeline';
import { Keys } from './keys';
import { lookUpAddress, MAX_LINK_CHARACTERS, pasteIdIn } from './paste-id-in';

const FIELD = 'input[name=link]';

function focusIfIdle(field: HTMLInputElement | null): void {
  if (location.hash === '') field?.focus();
}

function Found({ id }: { id: string }) {
  const { news, tell } = useNews();
  const query = useApi<QueueItem>('/admin/pastes', id);
  if (query.data) {
    return (
      <>
        <hr className="border-line" />
        {news}
        <Case item={query.data} tell={tell}>
          <Timeline id={id} />
        </Case>
      </>
    );
  }
  const hasNoRow = hasCode(query.error, 'not_found');
  return (
    <>
      <Waiting query={query} />
      {hasNoRow && <Timeline id={id} ifAny />}
    </>
  );
}

export function LookUp() {
  const id = useHash().slice(1);
  const refresh = useRefresh('/admin/pastes');

  async function find(read: ReadField): Promise<void> {
    const wanted = pasteIdIn(read('link'));
    if (!wanted) throw invalidField('link', 'expected the link to a paste, or its id.');
    // Until the field lets go of the focus, it would take the keys that act on the paste.
    document.querySelector<HTMLElement>(FIELD)?.blur();
    if (wanted === id) await refresh();
    else location.assign(lookUpAddress(wanted));
  }

  const focusField = () => document.querySelector<HTMLElement>(FIELD)?.focus();
  return (
    <>
      <div className="flex items-center justify-between gap-3">
        <h1 className="text-xl font-semibold">Look up a paste</h1>
        <Keys more={[{ key: '/', label: 'Look up another paste', does: focusField }]} />
      </div>
      <div role="search" className="max-w-xl">
        <Form resets action="Look up" onSubmit={find}>
          <TextField
            required
            name="link"
            label="Link or id"
            hint="Only the id is sent. A key after the # stays in this browser."
            autoComplete="off"
            maxLength={MAX_LINK_CHARACTERS}
            ref={focusIfIdle}
          />
        </Form>
      </div>
      {isPasteId(id) && <Found key={id} id={id} />}
    </>
  );
}
