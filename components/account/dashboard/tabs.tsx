import type { MouseEvent } from 'react';
import { Tag } from '../../ui/text';
import { addressOf, type Filters, NO_FILTERS, type Tab, tabOf } from './filter-values';

const TABS: { tab: Tab; label: string; filters: Filters }[] = [
  { tab: 'all', label: 'All', filters: NO_FILTERS },
  { tab: 'inbox', label: 'Inbox', filters: { ...NO_FILTERS, request: 'any' } },
  { tab: 'ended', label: 'Used up or expired', filters: { ...NO_FILTERS, ended: 'true' } },
];

interface TabsProps {
  value: Filters;
  /** How many pastes have arrived since the page was loaded, or the inbox was opened or left. */
  arrived: number;
  onChange(value: Filters): void;
}

export function Tabs({ value, arrived, onChange }: TabsProps) {
  function choose(event: MouseEvent, filters: Filters): void {
    if (event.ctrlKey || event.metaKey || event.shiftKey) return;
    event.preventDefault();
    onChange(filters);
  }

  return (
    <nav aria-label="Lists" className="flex flex-wrap gap-x-2 border-b border-line">
      {TABS.map(({ tab, label, filters }) => (
        <a
          key={tab}
          href={addressOf(filters)}
          aria-current={tab === tabOf(value) ? 'page' : undefined}
          onClick={(event) => choose(event, filters)}
          className="-mb-px border-b-2 border-transparent px-2 py-2.5 font-medium text-muted -outline-offset-2 hover:text-ink aria-[current]:border-accent aria-[current]:text-ink"
        >
          {label}{' '}
          {tab === 'inbox' && arrived > 0 && (
            <Tag tone="accent">
              {arrived}
              <span className="max-sm:sr-only"> new</span>
            </Tag>
          )}
        </a>
      ))}
    </nav>
  );
}
