import type { MouseEvent } from 'react';
import { formatCount } from '@/lib/shared/units/count';
import type { RowList } from '../lines/row-list';
import { LINE_PX } from '../lines/viewport';
import { lineOfRow } from '../text/rows';
import { marksOf, type Place, type Places } from './places';

/** A mark is too thin for a finger, so a press this close to one counts. */
const REACH_PX = 24;

interface ScrollMarksProps {
  places: Places;
  list: RowList;
  onGo(place: Place): void;
}

/** Keys and screen readers have the bar's buttons, which reach every problem and not only these. */
export function ScrollMarks({ places, list, onGo }: ScrollMarksProps) {
  const marks = marksOf(places, list);

  function goToNearest({ currentTarget, clientY }: MouseEvent): void {
    const { top, height } =
      currentTarget.firstElementChild?.getBoundingClientRect() ?? new DOMRect();
    const distances = marks.map(({ share }) => Math.abs(top + share * height - clientY));
    const least = Math.min(...distances);
    const mark = marks[distances.indexOf(least)];
    if (mark && least <= REACH_PX) onGo(mark);
  }

  return (
    <div
      aria-hidden
      className="scroll-marks"
      onMouseDown={(event) => event.preventDefault()}
      onClick={goToNearest}
    >
      {/* Beside a text that is shorter than the screen, each mark is level with its row. */}
      <div style={{ maxHeight: list.count * LINE_PX }}>
        {marks.map(({ severity, row, share }) => (
          <span
            key={row}
            title={`${severity === 'error' ? 'Error' : 'Warning'} on line ${formatCount(lineOfRow(list.rows, row))}`}
            className={severity}
            style={{ top: `${share * 100}%` }}
          />
        ))}
      </div>
    </div>
  );
}
