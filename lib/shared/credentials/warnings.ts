import type { CreatedPaste } from '../api/api-types';
import { MAX_CREDENTIALS } from '../limits';

export function describeWarning({ kind, line, file }: CreatedPaste['warnings'][number]): string {
  return `${kind} on line ${line}${file === undefined ? '' : ` of ${file}`}`;
}

/** At most `MAX_CREDENTIALS`, in order. Likely ones give up their places to those of known form. */
export function shortlist<Found extends { likely?: true }>(all: Iterable<Found>): Found[] {
  const kept: Found[] = [];
  let known = 0;
  for (const found of all) {
    if (kept.length === MAX_CREDENTIALS) {
      if (found.likely) continue;
      kept.splice(
        kept.findLastIndex(({ likely }) => likely),
        1,
      );
    }
    kept.push(found);
    if (!found.likely && ++known === MAX_CREDENTIALS) break;
  }
  return kept;
}
