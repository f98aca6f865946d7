import type { CreatedPaste } from '../api/api-types';

export function describeWarning({ kind, line, file }: CreatedPaste['warnings'][number]): string {
  return `${kind} on line ${line}${file === undefined ? '' : ` of ${file}`}`;
}
