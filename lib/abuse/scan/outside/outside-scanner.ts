import { withTimeLimit } from '@/lib/infra/async/time-limit';
import { HOUR, MINUTE, SECOND } from '@/lib/shared/units/duration';
import type { Finding } from '../scan-result';

const TIME_LIMIT_MS = 5 * SECOND;

/** Counts one use of `name`, and says whether it is within `limit` for the window. */
export type Take = (name: string, limit: number, windowMs: number) => Promise<boolean>;

export interface Subject {
  bytes: Uint8Array;
  sha256: string;
  /** From the result of our own scan. */
  links: string[];
}

export type FailureStatus = 'unavailable' | 'over_quota';

/** Only `answered` with no findings is clean. A failure keeps what was found before it. */
export type Answer =
  | { status: 'answered'; findings: Finding[] }
  | { status: FailureStatus; findings: Finding[]; retryAfterMs: number; reason: string };

export interface OutsideScanner {
  name: string;
  /** Rejects only when `signal` aborts. */
  check(subject: Subject, signal?: AbortSignal): Promise<Answer>;
}

export interface CommonOptions {
  timeLimitMs?: number;
  now?: () => number;
}

/** Its message is safe to log: it never holds a key, a link or the service's own words. */
export class Failure extends Error {
  constructor(
    message: string,
    readonly status: FailureStatus = 'unavailable',
    readonly retryAfterMs = MINUTE,
  ) {
    super(message);
  }
}

export async function spend(take: Take, name: string, limit: number, windowMs: number) {
  if (await take(name, limit, windowMs)) return;
  // How much of the window is left is not known here.
  throw new Failure(`The quota ${name} is used up.`, 'over_quota', Math.min(windowMs, HOUR));
}

function asFailure(error: unknown, timedOut: boolean): Failure {
  if (error instanceof Failure) return error;
  if (timedOut) return new Failure('It did not answer in time.');
  const { code, cause } = error as { code?: unknown; cause?: { code?: unknown } };
  const known = [code, cause?.code].find((value) => typeof value === 'string');
  return new Failure(`It could not be reached${known ? ` (${known})` : ''}.`);
}

type Ask = (
  subject: Subject,
  report: (rule: string, verdict: Finding['verdict']) => void,
  signal: AbortSignal,
) => Promise<void>;

export function outsideScanner(
  name: string,
  { timeLimitMs = TIME_LIMIT_MS }: CommonOptions,
  ask: Ask,
): OutsideScanner {
  return {
    name,
    async check(subject, signal) {
      const byRule = new Map<string, Finding>();
      const report: Parameters<Ask>[1] = (rule, verdict) => {
        byRule.set(rule, { scanner: name, rule, verdict });
      };
      let limit: AbortSignal | undefined;
      try {
        await withTimeLimit(timeLimitMs, signal ? [signal] : [], (stop) =>
          ask(subject, report, (limit = stop)),
        );
        return { status: 'answered', findings: [...byRule.values()] };
      } catch (error) {
        signal?.throwIfAborted();
        const { status, retryAfterMs, message } = asFailure(error, limit?.aborted ?? false);
        return { status, retryAfterMs, reason: message, findings: [...byRule.values()] };
      }
    },
  };
}
