import { ChevronDown, ChevronUp, CircleX, TriangleAlert } from 'lucide-react';
import { countOf, formatCount } from '@/lib/shared/units/count';
import { Button } from '../../ui/button';
import { type Action, perform } from '../controls/action';
import { IconButton } from '../controls/icon-button';
import type { Severity } from '../problems/verdict';
import { countUpTo } from '../text/numbers';
import { lineOfRow, type Rows } from '../text/rows';
import type { Place, Places } from './places';

const KINDS = [
  { severity: 'error', name: 'Error', Icon: CircleX, colour: 'text-danger!' },
  { severity: 'warning', name: 'Warning', Icon: TriangleAlert, colour: 'text-warning!' },
] as const;

interface LogBarProps {
  rows: Rows;
  places: Places;
  failure: string | null;
  current: Place | null;
  /** Given while the reader is where the page put them, away from its first line. */
  onLeaveOpening: (() => void) | null;
  folding: Action[];
  onStep(severity: Severity, by: 1 | -1): void;
}

/** It lies under the text, which therefore does not move when the bar turns up. */
export function LogBar(props: LogBarProps) {
  const { rows, places, failure, current, onLeaveOpening, folding, onStep } = props;
  const kinds = KINDS.filter(({ severity }) => places[severity].length > 0);
  const kind = kinds.find(({ severity }) => severity === current?.severity) ?? kinds[0];

  function whereabouts(): string {
    if (!current || current.severity !== kind?.severity) return '';
    const line = `line ${formatCount(lineOfRow(rows, current.row))}`;
    if (onLeaveOpening) return `Opened at the first error, on ${line}.`;
    const all = places[current.severity];
    return `${kind.name} ${formatCount(countUpTo(all, current.row))} of ${formatCount(all.length)}, on ${line}`;
  }

  return (
    <div
      role="group"
      aria-label="Log"
      className="flex shrink-0 flex-wrap items-center gap-x-1 border-t border-line bg-bar px-1.5 text-xs sm:py-0.5 print:hidden pointer-coarse:gap-x-0"
    >
      {failure && (
        <p role="status" className="p-1.5 text-warning">
          Errors were not counted. {failure}
        </p>
      )}
      {kinds.map(({ severity, Icon, colour }) => (
        <Button
          key={severity}
          variant="quiet"
          title={`Go to the next ${severity}`}
          className={`tabular-nums max-sm:px-1.5 ${colour}`}
          onClick={() => onStep(severity, 1)}
        >
          <Icon aria-hidden />
          {countOf(places[severity].length, severity)}
        </Button>
      ))}
      <div
        className={`flex items-center gap-2 px-1.5 ${onLeaveOpening ? 'max-sm:order-first max-sm:basis-full' : 'text-muted max-sm:sr-only'}`}
      >
        <p aria-live="polite" className="mr-auto tabular-nums">
          {whereabouts()}
        </p>
        {onLeaveOpening && (
          <Button variant="quiet" className="text-accent! underline" onClick={onLeaveOpening}>
            Go to the top
          </Button>
        )}
      </div>
      <div className="ml-auto flex">
        {/* On a phone that has no room for them, they are in the menu. */}
        {folding.map((action) => (
          <IconButton
            key={action.label}
            icon={action.icon}
            label={action.label}
            showsLabel
            className={kind ? 'max-sm:hidden' : ''}
            onClick={() => perform(action)}
          />
        ))}
        {kind && (
          <>
            <IconButton
              icon={ChevronUp}
              label={`Previous ${kind.severity}`}
              onClick={() => onStep(kind.severity, -1)}
            />
            <IconButton
              icon={ChevronDown}
              label={`Next ${kind.severity}`}
              onClick={() => onStep(kind.severity, 1)}
            />
          </>
        )}
      </div>
    </div>
  );
}
