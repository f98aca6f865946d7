import { countOf } from '@/lib/shared/units/count';
import type { RowExtras } from '../lines/row';
import { lineOfRow, type Rows, rowText } from '../text/rows';
import { FoldButton } from './fold-button';
import { type Folds, type Group, holdsAny } from './folds';
import type { Place, Places } from './places';

const LONGEST_LABEL = 200;

interface Marked {
  rows: Rows;
  places: Places;
  current: Place | null;
  /** Null while a filter decides which rows show. */
  folds: Folds | null;
  onToggle(group: Group): void;
}

/** A row's mark, and its control if it is a group's title. A folded title is marked for all it hides. */
export function extrasOf(
  { rows, places, current, folds, onToggle }: Marked,
  row: number,
): RowExtras | undefined {
  const group = folds?.titledAt(row);
  const isFolded = Boolean(group && folds?.isFolded(group));
  const end = group && isFolded ? group.end : row + 1;
  const severity = (['error', 'warning'] as const).find((each) => holdsAny(places[each], row, end));
  const className = [severity, severity && current?.row === row && 'reached', group && 'title']
    .filter(Boolean)
    .join(' ');
  if (!group) return className ? { className } : undefined;

  const lineCount = lineOfRow(rows, group.end - 1) - lineOfRow(rows, row);
  const title = rowText(rows, row).slice(0, LONGEST_LABEL);
  return {
    className,
    control: <FoldButton {...{ title, lineCount, isFolded }} onToggle={() => onToggle(group)} />,
    note: isFolded ? countOf(lineCount, 'line') : undefined,
    onClick({ target }) {
      // A drag across the title selects it, and a link in it leads elsewhere.
      if (getSelection()?.isCollapsed !== false && !(target as Element).closest('a'))
        onToggle(group);
    },
  };
}
