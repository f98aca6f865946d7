'use client';

import { useRef } from 'react';
import { countOf } from '@/lib/shared/units/count';
import { invalidField } from '@/lib/shared/errors';
import type { ImportCounts } from '@/lib/shared/api/moderation-types';
import { FileField, TextField } from '../ui/fields';
import type { ReadField } from '../ui/form';
import { FormDialog } from '../ui/form-dialog';
import { Section } from '../ui/section';
import { useNews } from '../ui/use-news';
import { fetchJson, sendJson, withQuery } from '../browser/api';
import { ReasonField } from './reason-field';

const PATH = '/admin/blocklist';

function HashField() {
  return (
    <TextField
      required
      name="sha256"
      label="SHA-256"
      hint="The hash of the paste’s content, as sha256sum prints it."
      autoComplete="off"
    />
  );
}

function hashIn(read: ReadField): string {
  const hash = /^\s*([\da-f]{64})(?:\s|$)/i.exec(read('sha256'))?.[1];
  if (!hash) throw invalidField('sha256', 'expected 64 hexadecimal digits.');
  return hash;
}

function describe({ added, alreadyBlocked, skipped, firstSkippedLine }: ImportCounts): string {
  const counts = `Imported the list: ${added.toLocaleString('en')} added, ${alreadyBlocked.toLocaleString('en')} already blocked.`;
  return skipped === 0
    ? counts
    : `${counts} Skipped ${countOf(skipped, 'line')} with no SHA-256, starting at line ${firstSkippedLine}.`;
}

export function BlockedHashes() {
  const { news, tell } = useNews();
  const file = useRef<HTMLInputElement>(null);

  async function block(read: ReadField): Promise<void> {
    await sendJson('POST', PATH, { sha256: hashIn(read), reason: read('reason') });
    tell('Blocked the hash.');
  }

  async function unblock(read: ReadField): Promise<void> {
    await sendJson('DELETE', `${PATH}/${hashIn(read)}`);
    tell('Unblocked the hash.');
  }

  async function importFile(read: ReadField): Promise<void> {
    const path = withQuery(`${PATH}/import`, { reason: read('reason') });
    const body = file.current?.files?.[0];
    tell(describe(await fetchJson<ImportCounts>(path, { method: 'POST', body })));
  }

  return (
    <Section
      id="hashes"
      title="Blocked hashes"
      about="A new paste is refused if the SHA-256 of its content is on this list. The list can hold millions, so it is not shown."
    >
      <div className="flex flex-wrap gap-2">
        <FormDialog
          opener={{ label: 'Block a hash' }}
          title="Block a hash?"
          action="Block"
          variant="danger"
          onSubmit={block}
        >
          <HashField />
          <ReasonField />
        </FormDialog>
        <FormDialog
          opener={{ label: 'Unblock a hash' }}
          title="Unblock a hash?"
          action="Unblock"
          onSubmit={unblock}
        >
          <HashField />
        </FormDialog>
        <FormDialog
          opener={{ label: 'Import a list' }}
          title="Block every hash in a file?"
          action="Import"
          variant="danger"
          onSubmit={importFile}
        >
          <FileField
            ref={file}
            required
            name="body"
            label="File"
            hint="One SHA-256 on each line, at its start or in a CSV column. A long list takes minutes, so keep this page open. Importing one twice does no harm."
          />
          <ReasonField />
        </FormDialog>
      </div>
      {news}
    </Section>
  );
}
