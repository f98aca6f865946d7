import { describeFromNow } from '@/lib/shared/units/from-now';
import { printableLine } from './terminal';

/** Relative for a person, and in UTC for a script. Null stands for never. */
export function showTime(time: string | null): string {
  if (time === null) return 'never';
  if (process.stdout.isTTY) return describeFromNow(Date.parse(time) - Date.now());
  return `${time.slice(0, 16)}Z`;
}

/** A heading and then a line for each row, in columns. A column with nothing in it is left out. */
export function columns(heading: string[], rows: string[][]): string[] {
  const isUsed = heading.map((_, at) => rows.some((cells) => cells[at]));
  const all = [heading, ...rows].map((cells) =>
    cells.filter((_, at) => isUsed[at]).map(printableLine),
  );
  const widths = heading.map((_, at) => Math.max(...all.map((cells) => cells[at]?.length ?? 0)));
  return all.map((cells) =>
    cells
      .map((cell, at) => cell.padEnd(widths[at] ?? 0))
      .join('  ')
      .trimEnd(),
  );
}

/** A row for a script. */
export const tabbed = (cells: string[]) => cells.map(printableLine).join('\t');
