import type { Problem } from './api/api-types';
import type { STATUS } from './api/error-statuses';

export type ErrorCode = keyof typeof STATUS;

export type GoneReason = NonNullable<Problem['reason']>;

/** Members that a problem carries beside its code and detail. */
type ErrorFacts = Omit<Problem, 'type' | 'title' | 'status' | 'code' | 'detail'>;

/** A refusal whose message is written for the user: what happened, and what to do. */
export class PastewellError extends Error {
  override readonly name = 'PastewellError';

  constructor(
    readonly code: ErrorCode,
    detail: string,
    readonly facts: ErrorFacts = {},
  ) {
    super(detail);
  }
}

/** Goes by name, because each bundle in the process has its own copy of the class. */
export function isPastewellError(error: unknown): error is PastewellError {
  return error instanceof Error && error.name === 'PastewellError';
}

export function invalidField(field: string, expectation: string): PastewellError {
  return new PastewellError('invalid_request', `${field}: ${expectation}`, { field });
}

export function readOnlyRegion(): PastewellError {
  return new PastewellError(
    'unavailable',
    'The site is read-only at the moment, so nothing was changed. Try again in a few minutes.',
  );
}
