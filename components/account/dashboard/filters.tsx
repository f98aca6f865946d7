import { useEffect, useState } from 'react';
import { LANGUAGES } from '@/lib/shared/languages/languages';
import { MAX_TITLE_CHARACTERS } from '@/lib/shared/limits';
import { withQuery } from '../../browser/api';
import { SelectField, TextField } from '../../ui/fields';
import { VISIBILITY_OPTIONS } from '../../share/visibility-names';

export type Filters = Record<'title' | 'syntax' | 'visibility', string>;

const TYPING_PAUSE_MS = 250;

const LANGUAGE_OPTIONS = LANGUAGES.map(({ id, name }) => ({ value: id, label: name }));
const ANY = { value: '', label: 'Any' };

/** What is typed, and what is applied once typing pauses. The address keeps it for Back. */
export function useFilters(initial: Filters) {
  const [typed, setTyped] = useState(initial);
  const [applied, setApplied] = useState(initial);

  useEffect(() => {
    if (typed === applied) return;
    const apply = () => {
      setApplied(typed);
      history.replaceState(history.state, '', withQuery(location.pathname, typed));
    };
    const timer = setTimeout(apply, typed.title === applied.title ? 0 : TYPING_PAUSE_MS);
    return () => clearTimeout(timer);
  }, [typed, applied]);

  return { typed, setTyped, applied };
}

export function FilterBar({ value, onChange }: { value: Filters; onChange(value: Filters): void }) {
  const bound = (name: keyof Filters) => ({
    name,
    value: value[name],
    onChange: ({ target }: { target: { value: string } }) =>
      onChange({ ...value, [name]: target.value }),
  });
  return (
    <div role="search" className="grid grid-cols-2 gap-3 sm:grid-cols-[1fr_12rem_9rem]">
      <div className="max-sm:col-span-2">
        <TextField
          type="search"
          label="Title"
          placeholder="Any part of a title or file name"
          autoComplete="off"
          maxLength={MAX_TITLE_CHARACTERS}
          {...bound('title')}
        />
      </div>
      <SelectField label="Language" options={[ANY, ...LANGUAGE_OPTIONS]} {...bound('syntax')} />
      <SelectField
        label="Visibility"
        options={[ANY, ...VISIBILITY_OPTIONS]}
        {...bound('visibility')}
      />
    </div>
  );
}
