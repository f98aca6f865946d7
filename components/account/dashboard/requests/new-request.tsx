import { Plus } from 'lucide-react';
import { useRef } from 'react';
import type { OwnRequest } from '@/lib/shared/api/requests';
import { invalidField, isPastewellError } from '@/lib/shared/errors';
import { MAX_NOTE_CHARACTERS, MAX_REQUEST_USES, MAX_TITLE_CHARACTERS } from '@/lib/shared/limits';
import { formatCount } from '@/lib/shared/units/count';
import { formatSize, parseSize } from '@/lib/shared/units/size';
import { hasCode, sendJson } from '../../../browser/api';
import { SelectField, TextAreaField, TextField } from '../../../ui/fields';
import type { ReadField } from '../../../ui/form';
import { FormDialog } from '../../../ui/form-dialog';
import { useRefresh } from '../../use-account';

const LIVES = [
  { value: '1h', label: 'In 1 hour' },
  { value: '1d', label: 'In 1 day' },
  { value: '7d', label: 'In 7 days' },
  { value: '30d', label: 'In 30 days' },
  { value: '1y', label: 'In 1 year' },
  { value: 'never', label: 'Never' },
];

/** Null leaves it to the site. A bare number is refused, since few would mean it as bytes. */
function sizeLimitOf(typed: string): number | null {
  if (typed.trim() === '') return null;
  const bytes = /[a-z]/i.test(typed) ? parseSize(typed) : null;
  if (!bytes) throw invalidField('maxBytes', 'expected a size with its unit, such as 500 KB.');
  return bytes;
}

interface NewRequestProps {
  maxPasteBytes: number;
  onMade(link: OwnRequest): void;
}

export function NewRequest({ maxPasteBytes, onMade }: NewRequestProps) {
  const refresh = useRefresh('/requests');
  const more = useRef<HTMLDetailsElement>(null);

  function unfold(): void {
    if (more.current) more.current.open = true;
  }

  async function submit(read: ReadField): Promise<void> {
    try {
      const made = await sendJson<OwnRequest>('POST', '/requests', {
        title: read('title'),
        note: read('note'),
        expires: read('expires'),
        maxUses: Number(read('maxUses')),
        maxBytes: sizeLimitOf(read('maxBytes')),
      });
      await refresh();
      onMade(made);
    } catch (error) {
      // A field that is folded away could not show its error.
      if (isPastewellError(error) && error.facts.field?.startsWith('max')) unfold();
      // The link may have been made, and only the reply lost.
      if (hasCode(error, 'unavailable')) void refresh();
      throw error;
    }
  }

  return (
    <FormDialog
      opener={{ icon: <Plus aria-hidden />, label: 'New request link' }}
      title="New request link"
      action="Make link"
      onSubmit={submit}
    >
      <TextField
        required
        name="title"
        label="Title"
        placeholder="For example, Your build log"
        hint="Whoever opens the link sees the title, the note and your username."
        autoComplete="off"
        autoCapitalize="sentences"
        maxLength={MAX_TITLE_CHARACTERS}
      />
      <TextAreaField
        name="note"
        label="Note (optional)"
        placeholder="What to send, and where to find it"
        hint={`Up to ${formatCount(MAX_NOTE_CHARACTERS)} characters.`}
      />
      <details ref={more} onInvalid={unfold} className="group">
        <summary className="cursor-pointer py-1 text-muted hover:text-ink pointer-coarse:py-3">
          Expiry and limits
          <span className="group-open:hidden"> (by default, 7 days and one use)</span>
        </summary>
        <div className="mt-2 grid gap-4 sm:grid-cols-2">
          <SelectField name="expires" label="Link expires" options={LIVES} defaultValue="7d" />
          <TextField
            required
            type="number"
            name="maxUses"
            label="Number of uses"
            min={1}
            max={MAX_REQUEST_USES}
            defaultValue={1}
          />
          <div className="col-span-full">
            <TextField
              name="maxBytes"
              label="Size limit"
              placeholder={formatSize(maxPasteBytes)}
              hint="For each paste. What arrives counts towards your storage."
              autoComplete="off"
            />
          </div>
        </div>
      </details>
    </FormDialog>
  );
}
