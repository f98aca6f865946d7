import { ArrowDown, ArrowUp } from 'lucide-react';
import {
  type KeyboardEvent,
  type ReactNode,
  useEffectEvent,
  useId,
  useLayoutEffect,
  useMemo,
} from 'react';
import { hasInvisible } from '../lines/draw-pieces';
import { clamp } from '../text/numbers';
import type { Arranged } from './arranger';
import { columnName, cut, marked, rowNumber } from './cell-text';
import { cellAt, rowCount, type Table, WIDEST_COLUMN } from './table';
import { type Spot, useGridWindow } from './use-grid-window';

const CHARACTER_PX = 7.8;
/** A cell's padding, and room for the arrow of a sorted column. */
const SPARE_PX = 36;
const DRAWN_CHARACTERS = 200;

interface GridProps {
  table: Table;
  shown: Arranged;
  isBusy: boolean;
  chosen: Spot | null;
  onChoose(spot: Spot): void;
  onSort(column: number): void;
  onPartSelected(): void;
}

function edgesOf(table: Table): Uint32Array {
  let edge = Math.ceil(String(rowCount(table)).length * CHARACTER_PX) + 20;
  const widths = table.columns.map(({ width }) => Math.ceil(width * CHARACTER_PX) + SPARE_PX);
  return Uint32Array.from([0, ...widths], (width) => (edge += Math.max(width, width && 48)));
}

function oneLine(cell: string): ReactNode {
  const start = cut(cell, DRAWN_CHARACTERS).replaceAll('\n', '↵');
  // Each mark is an element, so no more are made than could fit.
  return hasInvisible(start) ? marked(cut(start, WIDEST_COLUMN)) : start;
}

function moved({ row, column }: Spot, event: KeyboardEvent, pageRows: number): Spot | undefined {
  const isFar = event.ctrlKey || event.metaKey;
  const step = isFar ? Infinity : 1;
  const moves: Record<string, Spot> = {
    ArrowUp: { row: row - step, column },
    ArrowDown: { row: row + step, column },
    ArrowLeft: { row, column: column - step },
    ArrowRight: { row, column: column + step },
    PageUp: { row: Math.max(0, row - pageRows), column },
    PageDown: { row: row + pageRows, column },
    Home: { row: isFar ? 0 : row, column: 0 },
    End: { row: isFar ? Infinity : row, column: Infinity },
  };
  return moves[event.key];
}

export function Grid({ table, shown, isBusy, chosen, onChoose, onSort, ...props }: GridProps) {
  const { rows, sort } = shown;
  const edges = useMemo(() => edgesOf(table), [table]);
  const { gridRef, headRef, drawnRows, drawnColumns, ...drawn } = useGridWindow(rows, edges);
  const chosenId = useId();
  const reveal = useEffectEvent(drawn.reveal);
  useLayoutEffect(() => void (chosen && reveal(chosen)), [chosen]);

  const edge = (column: number) => edges[column] ?? 0;
  const skipped = edge(drawnColumns[0] ?? 0) - edge(0);
  const width = edge((drawnColumns.at(-1) ?? 0) + 1);
  const isChosenDrawn =
    chosen &&
    drawnColumns.includes(chosen.column) &&
    (chosen.row < 0 || drawnRows.includes(chosen.row));

  function onKeyDown(event: KeyboardEvent): void {
    if (event.altKey) return;
    const to = moved(chosen ?? drawn.firstInView, event, drawn.pageRows);
    if (to) {
      const isFirstStep = !chosen && event.key.startsWith('Arrow') && event.key !== 'ArrowUp';
      const { row, column } = isFirstStep ? drawn.firstInView : to;
      onChoose({
        row: clamp(row, -1, rows.length - 1),
        column: clamp(column, 0, edges.length - 2),
      });
    } else if (chosen?.row === -1 && [' ', 'Enter'].includes(event.key)) onSort(chosen.column);
    else if (event.key === 'a' && (event.ctrlKey || event.metaKey)) {
      if (drawn.isWhole) getSelection()?.selectAllChildren(event.currentTarget);
      else props.onPartSelected();
    } else return;
    event.preventDefault();
  }

  function cellProps(row: number, column: number) {
    const isChosen = chosen?.row === row && chosen.column === column;
    return {
      id: isChosen ? chosenId : undefined,
      'aria-colindex': column + 2,
      'aria-selected': isChosen || undefined,
      className: table.columns[column]?.isNumeric ? 'numeric' : undefined,
      // The first row of a fixed layout sets the widths.
      style:
        row < 0 || row === drawnRows[0] ? { width: edge(column + 1) - edge(column) } : undefined,
    };
  }

  const lead = (role: string, content: ReactNode) => (
    <>
      <div role={role} aria-colindex={1} className="number" style={{ width: edge(0) }}>
        {content}
      </div>
      {skipped > 0 && <div aria-hidden className="skipped" style={{ width: skipped }} />}
    </>
  );

  function heading(column: number) {
    const isSorted = sort?.column === column;
    const Arrow = sort?.isDescending ? ArrowDown : ArrowUp;
    const name = columnName(table, shown, column);
    return (
      <div
        key={column}
        role="columnheader"
        aria-sort={isSorted ? (sort.isDescending ? 'descending' : 'ascending') : 'none'}
        title={`Sort by ${cut(name, DRAWN_CHARACTERS)}`}
        onClick={() => onSort(column)}
        {...cellProps(-1, column)}
      >
        {oneLine(name)}
        {isSorted && <Arrow aria-hidden />}
      </div>
    );
  }

  function cell(row: number, column: number) {
    const text = cellAt(table, rows[row] ?? 0, column);
    const isPlain = text.length <= WIDEST_COLUMN && /^[ -~]*$/.test(text);
    return (
      <div
        key={column}
        role="gridcell"
        dir={isPlain ? undefined : 'auto'}
        onClick={() => onChoose({ row, column })}
        {...cellProps(row, column)}
      >
        {isPlain ? text : oneLine(text)}
      </div>
    );
  }

  return (
    <div
      ref={gridRef}
      role="grid"
      aria-label="Table"
      aria-readonly
      aria-busy={isBusy}
      aria-rowcount={rows.length + 1}
      aria-colcount={edges.length}
      aria-activedescendant={isChosenDrawn ? chosenId : undefined}
      tabIndex={0}
      onKeyDown={onKeyDown}
      className="reader table-grid"
    >
      <div ref={headRef} role="rowgroup" className="head" style={{ width: edges.at(-1) }}>
        <div role="row" aria-rowindex={1} style={{ width }}>
          {lead('columnheader', <span className="sr-only">Row</span>)}
          {drawnColumns.map(heading)}
        </div>
      </div>
      <div className="body" style={{ width: edges.at(-1), height: drawn.height }}>
        <div role={rows.length > 0 ? 'rowgroup' : undefined} style={{ width, top: drawn.y }}>
          {drawnRows.map((at) => (
            <div key={at} role="row" aria-rowindex={at + 2}>
              {lead('rowheader', rowNumber(shown, rows[at] ?? 0))}
              {drawnColumns.map((column) => cell(at, column))}
            </div>
          ))}
        </div>
      </div>
    </div>
  );
}
