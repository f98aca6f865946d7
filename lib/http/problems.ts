import { STATUS_CODES } from 'node:http';
import type { Logger } from '@/lib/infra/log/log';
import type { Problem } from '@/lib/shared/api/api-types';
import { STATUS } from '@/lib/shared/api/error-statuses';
import { type ErrorCode, isPastewellError, PastewellError } from '@/lib/shared/errors';
import { rateHeaders } from './rate-headers';
import type { HeaderMap } from './responses';

const HEADERS: Partial<Record<ErrorCode, HeaderMap>> = {
  unauthenticated: { 'WWW-Authenticate': 'Bearer' },
  password_required: { 'WWW-Authenticate': 'Paste-Password' },
  wrong_password: { 'WWW-Authenticate': 'Paste-Password' },
  upload_timeout: { Connection: 'close' },
  unsupported_encoding: { 'Accept-Encoding': 'gzip, deflate' },
  pending: { 'Retry-After': '1' },
  rate_limited: { 'Retry-After': '5' },
  unavailable: { 'Retry-After': '5' },
};

export function noSuchCall(): never {
  throw new PastewellError(
    'not_found',
    'There is no such API endpoint. Pastes are under /api/v1/pastes.',
  );
}

/** Whatever was not thrown on purpose is a fault. Its message is for the log, not the caller. */
function asRefusal(error: unknown, log: Logger): PastewellError {
  if (isPastewellError(error)) return error;
  if (!(error instanceof Error && error.name === 'Shed')) log.error({ error }, 'Request failed');
  return new PastewellError(
    'unavailable',
    'The server had a temporary error. Try again in a few seconds.',
  );
}

export function toProblem(error: unknown, log: Logger): Problem {
  const { code, message, facts } = asRefusal(error, log);
  const status = STATUS[code];
  return {
    type: 'about:blank',
    title: STATUS_CODES[status] ?? '',
    status,
    code,
    detail: message,
    ...facts,
  };
}

export function problemHeaders(problem: Problem): HeaderMap {
  const { code, policy, limit = 0, window = 0, retryAfter = 0 } = problem;
  if (policy === undefined) return HEADERS[code] ?? {};
  return {
    'Retry-After': String(retryAfter),
    ...rateHeaders(policy, limit, window, 0, retryAfter),
  };
}
