import { useEffect, useState } from 'react';
import type { OwnRequest } from '@/lib/shared/api/requests';
import { LANGUAGES } from '@/lib/shared/languages/languages';
import { MAX_SEARCH_CHARACTERS } from '@/lib/shared/limits';
import { SelectField, TextField } from '../../ui/fields';
import { VISIBILITY_OPTIONS } from '../../share/visibility-names';
import { addressOf, type Filters, tabOf } from './filter-values';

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
      history.replaceState(history.state, '', addressOf(typed));
    };
    const isTyping = typed.q !== '' && typed.q !== applied.q;
    const timer = setTimeout(apply, isTyping ? TYPING_PAUSE_MS : 0);
    return () => clearTimeout(timer);
  }, [typed, applied]);

  return { typed, setTyped, applied };
}

/** The address may name a link that is not loaded yet, or no longer kept. */
function requestOptions(links: OwnRequest[], chosen: string) {
  const options = [
    { value: 'any', label: 'Any' },
    ...links.map(({ id, title }) => ({ value: id, label: title })),
  ];
  const isListed = options.some(({ value }) => value === chosen);
  return isListed ? options : [...options, { value: chosen, label: chosen }];
}

interface FilterBarProps {
  value: Filters;
  links: OwnRequest[];
  searchesText: boolean;
  onChange(value: Filters): void;
}

export function FilterBar({ value, links, searchesText, onChange }: FilterBarProps) {
  const bound = (name: keyof Filters) => ({
    name,
    value: value[name],
    onChange: ({ target }: { target: { value: string } }) =>
      onChange({ ...value, [name]: target.value }),
  });
  return (
    <div role="search" className="grid grid-cols-2 gap-3 sm:grid-cols-[1fr_11rem_11rem]">
      <div className="max-sm:col-span-2">
        <TextField
          type="search"
          label="Search"
          placeholder={searchesText ? 'Words, or part of a title' : 'Any part of a title'}
          hint={!searchesText && 'This site searches only titles and file names.'}
          autoComplete="off"
          maxLength={MAX_SEARCH_CHARACTERS}
          {...bound('q')}
        />
      </div>
      <SelectField label="Language" options={[ANY, ...LANGUAGE_OPTIONS]} {...bound('syntax')} />
      {tabOf(value) === 'inbox' ? (
        <SelectField
          label="Request link"
          options={requestOptions(links, value.request)}
          {...bound('request')}
        />
      ) : (
        <SelectField
          label="Visibility"
          options={[ANY, ...VISIBILITY_OPTIONS]}
          {...bound('visibility')}
        />
      )}
    </div>
  );
}
