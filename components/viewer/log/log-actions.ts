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

export function foldActions(foldAll: (isFolded: boolean) => void): Action[] {
  return [
    { label: 'Fold all', icon: ChevronsDownUp, key: 'z', place: 'menu', does: () => foldAll(true) },
    {
      label: 'Unfold all',
      icon: ChevronsUpDown,
      key: 'Z',
      place: 'menu',
      does: () => foldAll(false),
    },
  ];
}
