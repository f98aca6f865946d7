export type ErrorCode =
  | 'invalid_request'
  | 'empty_paste'
  | 'unauthenticated'
  | 'password_required'
  | 'wrong_password'
  | 'forbidden'
  | 'reveal_required'
  | 'blocked'
  | 'not_found'
  | 'method_not_allowed'
  | 'upload_timeout'
  | 'pending'
  | 'username_taken'
  | 'gone'
  | 'too_large'
  | 'quota_exceeded'
  | 'not_text'
  | 'idempotency_mismatch'
  | 'secret_detected'
  | 'rate_limited'
  | 'legal_takedown'
  | 'unavailable';

export type GoneReason = 'expired' | 'deleted' | 'burned' | 'takedown' | 'legal';

/** Members that a problem carries beside its code and detail. */
export interface ErrorFacts {
  field?: string;
  limit?: number;
  reason?: GoneReason;
  /** Why it was taken down, for its owner or the holder of its delete token. */
  takedownReason?: string;
  /** The paste is waiting for its scan, and not for its upload. */
  held?: true;
  /** Where a credential was seen. Never the credential. */
  warnings?: { kind: string; line: number }[];
  /** The limit that was reached: its name, its window and the wait, in seconds. */
  policy?: string;
  window?: number;
  retryAfter?: number;
}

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
    'The site can only be read just now, and nothing has changed. Try again in a few minutes.',
  );
}
