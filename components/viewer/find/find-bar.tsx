import { CaseSensitive, ChevronDown, ChevronUp, ListFilter, Regex, X } from 'lucide-react';
import type { KeyboardEvent } from 'react';
import { countOf, formatCount } from '@/lib/shared/units/count';
import { IconButton } from '../controls/icon-button';
import type { Find } from './use-find';

function summaryOf({ outcome, isBusy, filters, among }: Find): string {
  if (!outcome) return isBusy ? 'Searching…' : '';
  const { matches, failure, current } = outcome;
  if (!matches) return failure ?? '';
  const overall = among?.found ? ` · ${among.found}` : '';
  if (matches.starts.length === 0) return overall ? `None here${overall}` : 'No matches';
  const place = `${formatCount(current + 1)} of ${formatCount(matches.starts.length)}`;
  return (filters ? `${place}, in ${countOf(matches.lineCount, 'line')}` : place) + overall;
}

const INPUT_ID = 'find';

export function focusFindBar(): void {
  const input = document.querySelector<HTMLInputElement>(`#${INPUT_ID}`);
  input?.focus();
  input?.select();
}

export function FindBar({ find, onClose }: { find: Find; onClose(): void }) {
  const { query, setQuery, step, outcome } = find;
  const cannotStep = !outcome?.matches?.starts.length && !find.among?.hasMatchElsewhere;

  function stepOnEnter({ key, shiftKey, nativeEvent }: KeyboardEvent): void {
    if (key === 'Enter' && !nativeEvent.isComposing) step(shiftKey ? -1 : 1);
  }

  return (
    <div
      role="search"
      aria-busy={find.isBusy}
      className="flex shrink-0 flex-wrap items-center gap-1 border-b border-line bg-bar px-3 py-1.5 print:hidden"
    >
      <input
        id={INPUT_ID}
        aria-label="Find"
        aria-invalid={Boolean(outcome?.failure)}
        placeholder={find.among ? 'Find in all files' : 'Find in the whole paste'}
        autoCapitalize="off"
        autoComplete="off"
        spellCheck={false}
        enterKeyHint="search"
        value={query.text}
        onChange={(event) => setQuery({ ...query, text: event.target.value })}
        onKeyDown={stepOnEnter}
        className="mr-1 h-8 w-32 flex-1 rounded-md border border-edge bg-page px-2 font-mono text-base -outline-offset-1 placeholder:font-sans placeholder:text-muted aria-invalid:outline-danger sm:max-w-sm sm:text-[13px] pointer-coarse:h-11 pointer-coarse:text-base"
      />
      <IconButton
        icon={CaseSensitive}
        label="Match case"
        aria-pressed={query.matchCase}
        onClick={() => setQuery({ ...query, matchCase: !query.matchCase })}
      />
      <IconButton
        icon={Regex}
        label="Regular expression"
        aria-pressed={query.isRegex}
        onClick={() => setQuery({ ...query, isRegex: !query.isRegex })}
      />
      <IconButton
        icon={ListFilter}
        label="Only matching lines"
        showsLabel
        aria-pressed={find.filters}
        onClick={() => find.setFilters(!find.filters)}
      />
      <div className="flex min-w-0 flex-1 items-center gap-1 max-sm:basis-full">
        <output
          className={`mr-auto truncate tabular-nums sm:pl-2 ${outcome?.failure ? 'text-danger' : 'text-muted'}`}
        >
          {summaryOf(find)}
        </output>
        <IconButton
          icon={ChevronUp}
          label="Previous match"
          disabled={cannotStep}
          onClick={() => step(-1)}
        />
        <IconButton
          icon={ChevronDown}
          label="Next match"
          disabled={cannotStep}
          onClick={() => step(1)}
        />
        <IconButton icon={X} label="Close find" onClick={onClose} />
      </div>
    </div>
  );
}
