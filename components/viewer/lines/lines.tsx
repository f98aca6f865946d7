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
import { isProse } from '@/lib/shared/languages/direction';
import { countOf, formatCount } from '@/lib/shared/units/count';
import { useColours } from '../colour/use-colours';
import type { Matches } from '../find/search';
import type { Outline } from '../log/use-log';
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
import { MOST_PRINTED_ROWS, usePrinting, useViewport } from './use-viewport';

export interface LinesHandle {
  /** Each of these unfolds what hides it. This one says whether it had to scroll. */
  showRow(row: number): boolean;
  showLines(lines: LineRange): void;
  showMatch(offset: number): void;
  selectAll(): void;
  /** Where in the text the reader has got to. */
  readingOffset(): number;
  /** See `Viewport`. */
  readingRow(): number;
  attendTo(row: number): void;
  isFollowing(): boolean | undefined;
  resumeAt(readingOffset: number): void;
}

interface LinesProps {
  ref: Ref<LinesHandle>;
  sheet: Sheet;
  language: string;
  wraps: boolean;
  /** Stays at the end as the text grows, until the reader scrolls away. */
  follows: boolean;
  chosen: LineRange | null;
  matches?: Matches;
  /** Where the match that the reader is at starts. */
  current?: number;
  /** The rows that a filter lets through, whether or not they are folded. */
  filtered: Uint32Array | null;
  outline: Outline | null;
  /** Given while `sheet` is only the start of the text. */
  copyRestFrom: ((offset: number) => void) | null;
  onCopiedWhole(): void;
  onChoose(line: number, extend: boolean): void;
  onColourFailure(reason: string | null): void;
}

/** A text of any length. Only the rows in view are in the page. */
export function Lines({ ref, sheet, wraps, chosen, matches, current, ...props }: LinesProps) {
  const { filtered, outline } = props;
  const hasProse = !sheet.runs && isProse(props.language);
  const isPrinting = usePrinting();
  // Folding is only for the screen: a copy or a print has the folded rows too.
  const unfolded = useMemo(() => new RowList(sheet, filtered), [sheet, filtered]);
  const only = filtered ?? ((!isPrinting && outline?.unfolded) || null);
  const list = useMemo(() => new RowList(sheet, only), [sheet, only]);
  const { scrollerRef, canvasRef, sheetRef, viewportRef, first, end } = useViewport(
    list,
    wraps,
    props.follows,
    isPrinting,
  );
  const held = useSelection(unfolded, sheetRef, props.copyRestFrom, props.onCopiedWhole);
  const colourer = useColours(props.language);
  const linking = useLinking(sheet);
  const server = use(ServerRender);
  const isHydrated = useHydrated();

  const inView = useMemo(
    () => Array.from({ length: end - first }, (_, n) => list.rowAt(first + n)),
    [list, first, end],
  );
  const parked = held.rows.filter((row) => unfolded.has(row) && !inView.includes(row));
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

  function showRow(row: number, last = row): boolean {
    const [scroller, viewport] = [scrollerRef.current, viewportRef.current];
    flushSync(() => outline?.reveal(row, last));
    viewport?.attendTo(row);
    if (!scroller || !viewport || viewport.isInView(row)) return false;
    flushSync(() => viewport.scrollTo(row, Math.round(scroller.clientHeight / 3)));
    return true;
  }

  const rowOf = (line: number) => rowOfLine(sheet, Math.min(line, lineCount(sheet)));

  useImperativeHandle(ref, () => ({
    showRow,
    showLines: ({ from, to }) => showRow(rowOf(from), rowOf(to)),
    showMatch(offset) {
      showRow(rowAt(sheet, offset));
      const mark = sheetRef.current?.querySelector('.current');
      mark?.scrollIntoView({ block: 'nearest', inline: 'nearest' });
    },
    selectAll: () => sheetRef.current && selectAll(sheetRef.current),
    readingOffset: () => rowStart(sheet, viewportRef.current?.topRow ?? 0),
    readingRow: () => viewportRef.current?.readingRow ?? 0,
    attendTo: (row) => viewportRef.current?.attendTo(row),
    isFollowing: () => viewportRef.current?.isFollowing,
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
    outline?.reveal(row);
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
  const text = (
    <div
      ref={scrollerRef}
      role="region"
      aria-label="Text"
      tabIndex={0}
      data-static={isHydrated ? undefined : ''}
      data-digits={String(lineCount(sheet)).length}
      className={`reader lines ${wraps ? 'wraps' : ''} ${sheet.diff ? 'diff' : ''} ${sheet.isTerminal ? 'terminal' : ''} ${hasProse ? 'prose' : ''}`}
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
                  {...outline?.extrasOf(row)}
                  sheet={sheet}
                  row={row}
                  tokens={colourer?.tokensOf(row)}
                  linking={linking}
                  isProse={hasProse}
                  matches={matches}
                  current={row === currentRow || row === currentRow + 1 ? current : undefined}
                  canSetStyle={isHydrated && sheet.runs !== undefined}
                  isChosen={chosen !== null && line >= chosen.from && line <= chosen.to}
                  followsGap={row > list.rowAt(0) && !unfolded.has(row - 1)}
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
  return (
    <div className="flex min-h-0 flex-1 print:block">
      {text}
      {outline?.marksBeside(list)}
    </div>
  );
}
