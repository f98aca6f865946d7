import { useQuery } from '@tanstack/react-query';
import { useState } from 'react';
import type { QueueItem } from '@/lib/shared/api/moderation-types';
import { canEncrypt } from '@/lib/shared/encryption/encryption';
import { invalidField } from '@/lib/shared/errors';
import { useRefresh } from '../../account/use-account';
import { TextField } from '../../ui/fields';
import { Form, type ReadField } from '../../ui/form';
import { Placeholder } from '../../ui/list';
import { MAX_LINK_CHARACTERS } from '../paste-id-in';
import { decrypt, type Decrypted, keyAmong } from './decrypt';
import { Plaintext } from './plaintext';

export function Encrypted({ item: { paste, reports } }: { item: QueueItem }) {
  const [decrypted, setDecrypted] = useState<Decrypted | null>(null);
  const refresh = useRefresh('/admin/pastes');
  const keyIn = (texts: string[]) => keyAmong(texts, paste.keyCheck ?? '');
  const { data: reportedKey, isPending } = useQuery({
    queryKey: ['reported-key', paste.id, reports.map(({ id }) => id)],
    queryFn: () => keyIn(reports.flatMap(({ details }) => details ?? [])),
    // A half-typed key stays in its field while newer reports are searched.
    placeholderData: (earlier) => earlier,
    enabled: canEncrypt(),
    gcTime: 0,
  });

  async function open(read: ReadField): Promise<void> {
    const key = reportedKey ?? (await keyIn([read('key')]));
    if (!key) throw invalidField('key', 'that is not the key of this paste.');
    setDecrypted(await decrypt(paste.id, key).finally(() => void refresh()));
  }

  if (decrypted) return <Plaintext {...decrypted} />;
  if (!canEncrypt())
    return (
      <Placeholder>This paste is encrypted. Open this page over HTTPS to decrypt it.</Placeholder>
    );
  if (isPending) return <Placeholder>Searching the reports for its key…</Placeholder>;
  return (
    <div className="rounded-xl border border-dashed border-line p-5">
      <Form action="Decrypt and preview" variant="outline" onSubmit={open}>
        <p className="text-muted">
          This paste is encrypted, and {reportedKey ? 'a report has' : 'no report here has'} its
          key. Your preview is recorded under your name.
          {paste.burn && ' It does not use up the paste.'}
        </p>
        {!reportedKey && (
          <TextField
            required
            name="key"
            label="Key, or the whole link"
            hint="It stays in this browser."
            autoComplete="off"
            maxLength={MAX_LINK_CHARACTERS}
          />
        )}
      </Form>
    </div>
  );
}
