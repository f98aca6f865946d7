import {
  type RefObject,
  useCallback,
  useEffect,
  useEffectEvent,
  useLayoutEffect,
  useMemo,
  useState,
} from 'react';
import type { Find } from '../find/use-find';
import type { LinesHandle } from '../lines/lines';
import type { Problems } from '../problems/find-problems';
import type { Severity } from '../problems/verdict';
import { rowCount, rowOfLine } from '../text/rows';
import type { Sheet } from '../text/sheet';
import type { LineRange } from '../use-chosen-lines';
import { type Choices, Folds, type Group } from './folds';
import { foldActions, stepActions } from './log-actions';
import { LogBar } from './log-bar';
import { nearest, type Place, type Places, within } from './places';
import { extrasOf } from './row-extras';
import { ScrollMarks } from './scroll-marks';
import type { Outline } from './use-log';

const NONE = new Uint32Array();

export interface LogToolsProps {
  sheet: Sheet;
  /** They may be those of the sheet before, while a text grows. */
  problems: Problems | null;
  /** Why there are no counts. */
  failure: string | null;
  /** The rows that a filter lets through. */
  filtered: Uint32Array | null;
  chosen: LineRange | null;
  linesRef: RefObject<LinesHandle | null>;
  /** True once, if nothing has put the reader anywhere yet. */
  takeOpening(): boolean;
  /** This and the next must be the same function at each render. */
  changeFind: Find['change'];
  onOutline(outline: Outline | null): void;
}

/** Where the reader is in a log and what they have folded. It draws the bar, and outlines the rest. */
export function LogTools(props: LogToolsProps) {
  const { sheet, problems, filtered, chosen, linesRef, changeFind, onOutline } = props;
  const [current, setCurrent] = useState<Place | null>(null);
  const [isOpening, setOpening] = useState(false);
  const [choices, setChoices] = useState<Choices>({
    all: false,
    rows: rowCount(sheet),
    byTitle: new Map(),
  });

  const all = useMemo<Places>(
    () => ({ error: problems?.errors ?? NONE, warning: problems?.warnings ?? NONE }),
    [problems],
  );
  const onShow = useMemo(
    () =>
      filtered
        ? { error: within(all.error, filtered), warning: within(all.warning, filtered) }
        : all,
    [all, filtered],
  );
  const folds = useMemo(
    () => new Folds(sheet.groups ?? NONE, rowCount(sheet), all.error, choices),
    [sheet, all, choices],
  );

  const go = useCallback(
    (place: Place) => {
      setCurrent(place);
      setOpening(false);
      // By then a filter that hid it has gone.
      queueMicrotask(() => linesRef.current?.showRow(place.row));
    },
    [linesRef],
  );

  const step = useCallback(
    (severity: Severity, by: 1 | -1) => {
      const isHidden = onShow[severity].length === 0;
      const from = linesRef.current?.readingRow() ?? 0;
      const isOnIt = current?.severity === severity && current.row === from;
      const row = nearest((isHidden ? all : onShow)[severity], isOnIt ? from + by : from, by);
      if (isHidden) changeFind({ filters: false });
      if (row !== undefined) go({ severity, row });
    },
    [all, onShow, current, go, linesRef, changeFind],
  );

  const folding = useMemo(() => {
    if (!sheet.groups?.length || filtered) return [];
    return foldActions((isFolded) =>
      setChoices({ all: isFolded, rows: rowCount(sheet), byTitle: new Map() }),
    );
  }, [sheet, filtered]);
  const hasProblems = all.error.length + all.warning.length > 0;

  useLayoutEffect(() => {
    function onToggle(group: Group): void {
      linesRef.current?.attendTo(group.title);
      setChoices(folds.toggling(group));
    }
    const marked = { rows: sheet, places: all, current, folds: filtered ? null : folds, onToggle };
    onOutline({
      unfolded: folds.rows,
      reveal: (first, last) => setChoices(folds.revealing(first, last)),
      extrasOf: (row) => extrasOf(marked, row),
      marksBeside: (list) => hasProblems && <ScrollMarks places={onShow} list={list} onGo={go} />,
      actions: [...stepActions(all, step), ...folding],
    });
  }, [
    sheet,
    all,
    onShow,
    current,
    folds,
    filtered,
    folding,
    hasProblems,
    go,
    step,
    linesRef,
    onOutline,
  ]);
  useLayoutEffect(() => () => onOutline(null), [onOutline]);

  /** Folds what the log asks for, but nothing that the reader has been led to or is reading. */
  const open = useEffectEvent(() => {
    const under = (made: Choices) =>
      new Folds(sheet.groups ?? NONE, rowCount(sheet), all.error, made);
    let made = under({ ...choices, all: null }).revealing(linesRef.current?.readingRow() ?? 0);
    if (chosen)
      made = under(made).revealing(rowOfLine(sheet, chosen.from), rowOfLine(sheet, chosen.to));
    setChoices(made);

    const [row] = all.error;
    if (!props.takeOpening() || row === undefined) return;
    setCurrent({ severity: 'error', row });
    setTimeout(() => setOpening(linesRef.current?.showRow(row) ?? false));
  });
  useEffect(() => open(), []);

  function goToTop(): void {
    setOpening(false);
    setCurrent(null);
    linesRef.current?.showRow(0);
    document.querySelector<HTMLElement>('.reader')?.focus();
  }

  return (
    (hasProblems || folding.length > 0 || props.failure) && (
      <LogBar
        rows={sheet}
        places={all}
        failure={props.failure}
        current={current}
        onLeaveOpening={isOpening ? goToTop : null}
        folding={folding}
        onStep={step}
      />
    )
  );
}
