import {
  type KeyboardEvent,
  type MouseEvent,
  type Ref,
  use,
  useEffect,
  useImperativeHandle,
  useLayoutEffect,
  useMemo,
} from 'react';
import { flushSync } from 'react-dom';
import { countOf, formatCount } from '@/lib/shared/units/count';
import { useColours } from '../colour/use-colours';
import type { Matches } from '../find/search';
import { ServerRender } from '../server-render';
import { lineCount, lineOfRow, rowAt, rowOfLine, rowStart } from '../text/rows';
import type { Sheet } from '../text/sheet';
import type { LineRange } from '../use-chosen-lines';
import { useHydrated } from '../../browser/use-browser-fact';
import { Row } from './row';
import { RowList } from './row-list';
import { endDragInView, rowElementOf, selectAll } from './selection';
import { useLinking } from './use-linking';
import { useSelection } from './use-selection';
import { MOST_PRINTED_ROWS, useViewport } from './use-viewport';

export interface LinesHandle {
  showLine(line: number): void;
  showMatch(offset: number): void;
  selectAll(): void;
  /** Where in the text the reader has got to. */
  readingOffset(): number;
  resumeAt(readingOffset: number): void;
}

interface LinesProps {
  ref: Ref<LinesHandle>;
  sheet: Sheet;
  language: string;
  wraps: boolean;
  chosen: LineRange | null;
  matches?: Matches;
  /** Where the match that the reader is at starts. */
  current?: number;
  filters: boolean;
  /** Given while `sheet` is only the start of the text. */
  copyRestFrom: ((offset: number) => void) | null;
  onCopiedWhole(): void;
  onChoose(line: number, extend: boolean): void;
  onColourFailure(reason: string | null): void;
}

/** A text of any length. Only the rows in view are in the page. */
export function Lines({ ref, sheet, wraps, chosen, matches, current, ...props }: LinesProps) {
  const only = (props.filters && matches?.rows) || null;
  const list = useMemo(() => new RowList(sheet, only), [sheet, only]);
  const { scrollerRef, canvasRef, sheetRef, viewportRef, first, end, isPrinting } = useViewport(
    list,
    wraps,
  );
  const held = useSelection(list, sheetRef, props.copyRestFrom, props.onCopiedWhole);
  const colourer = useColours(props.language);
  const linking = useLinking(sheet);
  const server = use(ServerRender);
  const isHydrated = useHydrated();

  const inView = useMemo(
    () => Array.from({ length: end - first }, (_, n) => list.rowAt(first + n)),
    [list, first, end],
  );
  const parked = held.rows.filter((row) => list.has(row) && !inView.includes(row));
  const drawn = [...new Set([...inView, ...parked])].sort((a, b) => a - b);
  const currentRow = current === undefined ? -1 : rowAt(sheet, current);

  useEffect(() => colourer?.want(sheet, inView), [colourer, sheet, inView]);

  const { onColourFailure } = props;
  const colourFailure = colourer?.failure ?? null;
  useEffect(() => onColourFailure(colourFailure), [onColourFailure, colourFailure]);

  // The widest row may be far away, and the page must not change width as it comes and goes.
  useLayoutEffect(() => {
    const width = `max(100%, ${sheet.widest}ch + var(--gutter) + 24px)`;
    canvasRef.current?.style.setProperty('min-width', wraps ? null : width);
  }, [canvasRef, sheet, wraps]);

  function bringIntoView(row: number): void {
    const scroller = scrollerRef.current;
    if (!scroller) return;
    viewportRef.current?.attendTo(row);
    const box = scroller.querySelector(`[data-row="${row}"]:not(.parked)`)?.getBoundingClientRect();
    const view = scroller.getBoundingClientRect();
    if (box && box.top >= view.top && box.bottom <= view.bottom) return;
    flushSync(() => viewportRef.current?.scrollTo(row, Math.round(view.height / 3)));
  }

  useImperativeHandle(ref, () => ({
    showLine: (line) => bringIntoView(rowOfLine(sheet, Math.min(line, lineCount(sheet)))),
    showMatch(offset) {
      bringIntoView(rowAt(sheet, offset));
      const mark = sheetRef.current?.querySelector('.current');
      mark?.scrollIntoView({ block: 'nearest', inline: 'nearest' });
    },
    selectAll: () => sheetRef.current && selectAll(sheetRef.current),
    readingOffset: () => rowStart(sheet, viewportRef.current?.topRow ?? 0),
    resumeAt: (offset) => flushSync(() => viewportRef.current?.scrollTo(rowAt(sheet, offset), 0)),
  }));

  function onMouseDown(event: MouseEvent<HTMLElement>): void {
    const [scroller, target] = [event.currentTarget, event.target as Element];
    if (event.button !== 0 || target === scroller) return;
    if (!target.matches('.gutter')) {
      return addEventListener('mouseup', () => endDragInView(scroller), { once: true });
    }
    // A shift-click would also select the text in between.
    event.preventDefault();
    scroller.focus({ preventScroll: true });
    const row = Number(rowElementOf(target)?.dataset.row);
    viewportRef.current?.attendTo(row);
    props.onChoose(lineOfRow(sheet, row), event.shiftKey);
  }

  /** The browser would glide towards an end that moves as the rows before it are measured. */
  function jumpToEnds(event: KeyboardEvent): void {
    if ((event.key !== 'Home' && event.key !== 'End') || event.shiftKey) return;
    event.preventDefault();
    if (event.key === 'Home') viewportRef.current?.scrollTo(0, 100);
    else viewportRef.current?.scrollTo(list.rowAt(list.count - 1), 0);
  }

  const edge = isHydrated && (
    <span aria-hidden className="edge">
      {'\u200b'}
    </span>
  );
  return (
    <div
      ref={scrollerRef}
      role="region"
      aria-label="Text"
      tabIndex={0}
      data-static={isHydrated ? undefined : ''}
      data-digits={String(lineCount(sheet)).length}
      className={`reader lines ${wraps ? 'wraps' : ''} ${sheet.diff ? 'diff' : ''} ${sheet.isTerminal ? 'terminal' : ''}`}
      onMouseDown={onMouseDown}
      onKeyDown={jumpToEnds}
    >
      <div ref={canvasRef} className="canvas">
        <div ref={sheetRef} className="sheet" translate="no">
          {edge}
          {server?.rows(sheet) ??
            drawn.map((row) => {
              const line = lineOfRow(sheet, row);
              const isParked = parked.includes(row);
              return (
                <Row
                  key={row}
                  sheet={sheet}
                  row={row}
                  tokens={colourer?.tokensOf(row)}
                  linking={linking}
                  matches={matches}
                  current={row === currentRow || row === currentRow + 1 ? current : undefined}
                  canSetStyle={isHydrated && sheet.runs !== undefined}
                  isChosen={chosen !== null && line >= chosen.from && line <= chosen.to}
                  followsGap={row > list.rowAt(0) && !list.has(row - 1)}
                  isParked={isParked}
                  holdsSelection={held.rows.includes(row) && (isParked || !held.isCollapsed)}
                />
              );
            })}
          {edge}
        </div>
      </div>
      {isPrinting && list.count > MOST_PRINTED_ROWS && (
        <p className="mt-4 font-sans">
          Printing stops after line {formatCount(lineOfRow(sheet, list.rowAt(end - 1)))} of{' '}
          {countOf(lineCount(sheet), 'line')}. Download the paste to print it all.
        </p>
      )}
    </div>
  );
}
