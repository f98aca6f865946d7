import { CaseSensitive, ChevronDown, ChevronUp, ListFilter, Regex } from 'lucide-react';
import type { ReactNode } from 'react';
import { LONGEST_FILTER } from '@/lib/shared/paste/fragment';
import { countOf, formatCount } from '@/lib/shared/units/count';
import { IconButton } from '../controls/icon-button';
import type { Find } from './use-find';

const CONTEXTS = [0, 1, 2, 3, 5, 10, 20];

function summaryOf({ outcome, isBusy, filters, among }: Find): string {
  if (!outcome) return isBusy ? 'Searching…' : '';
  const { matches, failure, current } = outcome;
  if (!matches) return failure ?? '';
  const overall = among?.found ? ` · ${among.found}` : '';
  if (matches.starts.length === 0) return overall ? `None here${overall}` : 'No matches';
  const place = `${formatCount(current + 1)} of ${formatCount(matches.starts.length)}`;
  return (filters ? `${place}, in ${countOf(matches.lineCount, 'line')}` : place) + overall;
}

function limitOf({ query, linked, filters }: Find): string | null {
  const most = `A link can hold a filter of up to ${LONGEST_FILTER} characters.`;
  if (query === linked && query.text === '')
    return `${most} This link’s is longer, so every line is shown.`;
  return filters && query.text.length > LONGEST_FILTER
    ? `${most} This one is left out of it.`
    : null;
}

function ContextChoice({ find: { context, change } }: { find: Find }) {
  // A link may ask for a number that is not on offer.
  const choices = [...new Set([...CONTEXTS, context])].sort((a, b) => a - b);
  return (
    <select
      aria-label="Lines of context"
      title="Lines to show around each match"
      value={context}
      onChange={(event) => change({ context: Number(event.target.value) })}
      className="h-8 shrink-0 cursor-pointer rounded-md border border-edge bg-page px-1 pointer-coarse:h-11 pointer-coarse:text-base"
    >
      {choices.map((lines) => (
        <option key={lines} value={lines}>
          ±{countOf(lines, 'line')}
        </option>
      ))}
    </select>
  );
}

export function FindControls({ find, close }: { find: Find; close: ReactNode }) {
  const { query, filters, change, step, outcome } = find;
  const cannotStep = !outcome?.matches?.starts.length && !find.among?.hasMatchElsewhere;
  const limit = limitOf(find);
  return (
    <>
      <IconButton
        icon={CaseSensitive}
        label="Match case"
        aria-pressed={query.matchCase}
        onClick={() => change({ query: { ...query, matchCase: !query.matchCase } })}
      />
      <IconButton
        icon={Regex}
        label="Regular expression"
        aria-pressed={query.isRegex}
        onClick={() => change({ query: { ...query, isRegex: !query.isRegex } })}
      />
      <IconButton
        icon={ListFilter}
        label="Only matching lines"
        showsLabel
        aria-pressed={filters}
        onClick={() => change({ filters: !filters })}
      />
      <div className="flex min-w-0 flex-1 items-center gap-1 max-sm:basis-full sm:min-w-80">
        {filters && <ContextChoice find={find} />}
        <output
          className={`mr-auto line-clamp-2 tabular-nums max-sm:text-xs sm:pl-2 ${outcome?.failure ? 'text-danger' : 'text-muted'}`}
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
        {close}
      </div>
      {limit && (
        <p role="note" className="basis-full text-warning">
          {limit}
        </p>
      )}
    </>
  );
}
