import type { ChangeEvent } from 'react';
import { MAX_REASON_CHARACTERS, MAX_USERNAME_CHARACTERS } from '@/lib/shared/limits';
import { useHydrated } from '../../browser/use-browser-fact';
import { CheckField, SelectField, TextField } from '../../ui/fields';
import type { Filters } from './filters';

const SOURCES = [
  { value: '', label: 'Anyone' },
  { value: 'moderator', label: 'A moderator' },
  { value: 'ban', label: 'A ban' },
  { value: 'scanner', label: 'A scanner' },
  { value: 'blocklist', label: 'The blocklist' },
];

export function FilterFields(props: { filters: Filters; onChange(filters: Filters): void }) {
  const { filters, onChange } = props;
  // What is entered before scripts run would filter nothing, and then be wiped.
  const disabled = !useHydrated();
  const bound = (name: keyof Filters) => ({
    name,
    disabled,
    value: filters[name],
    onChange: ({ target }: ChangeEvent<HTMLInputElement | HTMLSelectElement>) =>
      onChange({ ...filters, [name]: target.value }),
  });
  const search = { type: 'search', autoComplete: 'off' };
  const username = { ...search, placeholder: 'Username', maxLength: MAX_USERNAME_CHARACTERS };

  return (
    <div role="search" className="grid grid-cols-2 gap-3 md:grid-cols-4">
      <SelectField label="Taken down by" options={SOURCES} {...bound('source')} />
      <TextField label="Moderator" {...username} {...bound('actor')} />
      <TextField label="Author" {...username} {...bound('account')} />
      <TextField
        label="Reason contains"
        maxLength={MAX_REASON_CHARACTERS}
        {...search}
        {...bound('reason')}
      />
      <div className="col-span-full justify-self-start">
        <CheckField
          disabled={disabled}
          checked={filters.restorable === 'true'}
          onChange={({ target }) =>
            onChange({ ...filters, restorable: target.checked ? 'true' : '' })
          }
        >
          Can still be restored
        </CheckField>
      </div>
    </div>
  );
}
