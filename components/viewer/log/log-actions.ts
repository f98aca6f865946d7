import { ChevronDown, ChevronsDownUp, ChevronsUpDown, ChevronUp } from 'lucide-react';
import type { Action } from '../controls/action';
import type { Severity } from '../problems/verdict';
import type { Places } from './places';

/** A log with no errors lends their keys to its warnings. */
export function stepActions(
  places: Places,
  step: (severity: Severity, by: 1 | -1) => void,
): Action[] {
  const present = (['error', 'warning'] as const).filter((severity) => places[severity].length > 0);
  return present.flatMap((severity, at): Action[] => [
    {
      label: `Next ${severity}`,
      icon: ChevronDown,
      key: at ? 'J' : 'j',
      place: 'keys',
      does: () => step(severity, 1),
    },
    {
      label: `Previous ${severity}`,
      icon: ChevronUp,
      key: at ? 'K' : 'k',
      place: 'keys',
      does: () => step(severity, -1),
    },
  ]);
}

export function foldAction(isAnyFolded: boolean, foldAll: (folded: boolean) => void): Action {
  return {
    label: isAnyFolded ? 'Unfold all' : 'Fold all',
    icon: isAnyFolded ? ChevronsUpDown : ChevronsDownUp,
    key: 'z',
    place: 'menu',
    does: () => foldAll(!isAnyFolded),
  };
}
