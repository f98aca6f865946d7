import type { CreatedPaste } from '../api/api-types';

export function describeWarning({ kind, line }: CreatedPaste['warnings'][number]): string {
  return `${kind} on line ${line}`;
}
