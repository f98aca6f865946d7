import { TriangleAlert } from 'lucide-react';
import { type KeyboardEvent, useRef, useState, useSyncExternalStore } from 'react';
import { countOf, formatCount } from '@/lib/shared/units/count';
import { copyText } from '../../browser/copy-text';
import { useShortcuts } from '../../browser/use-shortcuts';
import { Banner } from '../controls/banner';
import { useToast } from '../controls/use-toast';
import { usePrinting } from '../lines/use-viewport';
import type { Arranged, Arranger } from './arranger';
import { CellPanel } from './cell-panel';
import { columnName, cut, marked, rowNumber } from './cell-text';
import { Grid } from './grid';
import { PrintedTable } from './printed-table';
import { cellAt, columnLetters, rowCount, type Table } from './table';
import type { Spot } from './use-grid-window';
import './table.css';

const LONGEST_FILTER = 200;

function summaryOf(table: Table, { rows, hasHeader, filter }: Arranged): string {
  const all = countOf(rowCount(table) - (hasHeader ? 1 : 0), 'row');
  if (filter.trim() === '') return `${all}, ${countOf(table.columns.length, 'column')}`;
  return rows.length === 0 ? 'No rows match' : `${formatCount(rows.length)} of ${all}`;
}

function describe(table: Table, shown: Arranged, spot: Spot) {
  const name = columnName(table, shown, spot.column);
  const row = shown.rows[spot.row];
  if (row === undefined)
    return { label: `Column ${columnLetters(spot.column)}. Press Enter to sort`, text: name };
  const label = `Row ${formatCount(rowNumber(shown, row))}, ${cut(name, 100)}`;
  return { label, text: cellAt(table, row, spot.column) };
}

export function TableView({ arranger }: { arranger: Arranger }) {
  const { table, subscribe, read } = arranger;
  const { wanted, shown, isBusy, failure } = useSyncExternalStore(subscribe, read);
  const viewRef = useRef<HTMLDivElement>(null);
  const filterRef = useRef<HTMLInputElement>(null);
  const isPrinting = usePrinting();
  const toast = useToast();
  const [choice, setChoice] = useState<{ spot: Spot; among: Arranged } | null>(null);
  // Once the rows have moved, that place holds another cell. The header stays.
  const chosen = choice && (choice.among === shown || choice.spot.row < 0) ? choice.spot : null;
  const cell = chosen && describe(table, shown, chosen);

  // The browser's own find would see only the rows that are drawn.
  useShortcuts({ 'Mod+f': () => filterRef.current?.select() });
  const focusGrid = () => viewRef.current?.querySelector<HTMLElement>('.reader')?.focus();

  async function copy(text: string): Promise<void> {
    const isCopied = await copyText(text);
    toast.say(isCopied ? 'Cell copied' : 'The browser refused to copy. Try again.');
  }

  function closeCell(): void {
    setChoice(null);
    focusGrid();
  }

  function onKeyDown({ key, ctrlKey, metaKey, target, nativeEvent }: KeyboardEvent): void {
    if (target === filterRef.current) {
      if (nativeEvent.isComposing || (key !== 'Enter' && key !== 'Escape')) return;
      if (key === 'Escape') arranger.change({ filter: '' });
      focusGrid();
    } else if (cell && key === 'Escape') closeCell();
    else if (cell && key === 'c' && (ctrlKey || metaKey) && getSelection()?.type !== 'Range')
      void copy(cell.text);
  }

  return (
    <div ref={viewRef} className="table-view" onKeyDown={onKeyDown}>
      <div className="table-bar">
        <input
          ref={filterRef}
          type="search"
          aria-label="Filter rows"
          placeholder="Filter rows"
          autoCapitalize="off"
          autoComplete="off"
          spellCheck={false}
          maxLength={LONGEST_FILTER}
          value={wanted.filter}
          onChange={(event) => arranger.change({ filter: event.target.value })}
        />
        <output>{isBusy ? 'Updating…' : summaryOf(table, shown)}</output>
        <label>
          <input
            type="checkbox"
            checked={wanted.hasHeader}
            onChange={(event) => arranger.change({ hasHeader: event.target.checked })}
          />
          Header row
        </label>
      </div>
      {failure && (
        <Banner tone="danger" icon={TriangleAlert}>
          The rows could not be sorted or filtered. {failure}
        </Banner>
      )}
      {table.caption.length > 0 && (
        <section aria-label="Caption" tabIndex={0} className="table-title">
          {marked(table.caption.join('\n'))}
        </section>
      )}
      <Grid
        table={table}
        shown={shown}
        isBusy={isBusy}
        chosen={chosen}
        onChoose={(spot) => setChoice({ spot, among: shown })}
        onSort={(column) => arranger.sortBy(column)}
        onPartSelected={() =>
          toast.say('Too many rows to select. Copy, in the toolbar, takes all.')
        }
      />
      {cell && (
        <CellPanel
          key={`${chosen.row} ${chosen.column}`}
          {...cell}
          onCopy={() => void copy(cell.text)}
          onClose={closeCell}
        />
      )}
      {isPrinting && <PrintedTable table={table} shown={shown} />}
      {toast.element}
    </div>
  );
}
