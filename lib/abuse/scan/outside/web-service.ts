import type { ZodType } from 'zod';
import { DAY, HOUR, MINUTE, SECOND } from '@/lib/shared/units/duration';
import { MIB } from '@/lib/shared/units/size';
import { type CommonOptions, Failure, type Take } from './outside-scanner';

const MAX_REPLY_BYTES = 4 * MIB;

export interface ServiceOptions extends CommonOptions {
  key: string;
  take: Take;
  /** Requests, across all instances. */
  perDay?: number;
  baseUrl?: string;
}

function retryAfter(response: Response, now: number): number | undefined {
  const header = response.headers.get('retry-after') ?? '';
  const ms = /^\d+$/.test(header) ? Number(header) * SECOND : Date.parse(header) - now;
  return ms > 0 ? Math.min(ms, DAY) : undefined;
}

function refusal(response: Response, now: number): Failure {
  const { status } = response;
  const asked = retryAfter(response, now);
  if (status === 429) return new Failure('It says the quota is used up.', 'over_quota', asked);
  // Google answers a bad key with 400.
  const isOurFault = [400, 401, 403].includes(status);
  const reason = `It answered ${status}.${isOurFault ? ' Check the key.' : ''}`;
  return new Failure(reason, 'unavailable', asked ?? (isOurFault ? HOUR : MINUTE));
}

async function readBody(response: Response): Promise<Buffer> {
  const chunks: Uint8Array[] = [];
  let length = 0;
  for await (const chunk of response.body ?? []) {
    length += chunk.length;
    if (length > MAX_REPLY_BYTES) throw new Failure('Its reply was too long.');
    chunks.push(chunk);
  }
  return Buffer.concat(chunks);
}

/** Throws if the reply is not what the service documents. */
type Parse<T> = (body: Buffer, contentType: string) => T;

export function json<T>(schema: ZodType<T>): (body: Buffer) => T {
  return (body) => schema.parse(JSON.parse(body.toString()));
}

interface Service {
  headers: Record<string, string>;
  /** Takes one request from the quota, or throws. */
  pay(): Promise<void>;
  now(): number;
  /** A status other than 200 that carries an answer. */
  alsoAnswers?: number;
}

export function webService({ headers, pay, now, alsoAnswers }: Service) {
  let paused: { until: number; failure: Failure } | undefined;

  return async function get<T>(url: URL, parse: Parse<T>, signal: AbortSignal): Promise<T> {
    if (paused && paused.until > now()) {
      throw new Failure(paused.failure.message, paused.failure.status, paused.until - now());
    }
    await pay();
    // A redirect would carry the key to wherever it pointed.
    const response = await fetch(url, { headers, signal, redirect: 'manual' });
    if (response.status !== 200 && response.status !== alsoAnswers) {
      await response.body?.cancel();
      const failure = refusal(response, now());
      // A 400 may be about one odd link, which must not stop the checks of other pastes.
      if (response.status !== 400) paused = { until: now() + failure.retryAfterMs, failure };
      throw failure;
    }
    const body = await readBody(response);
    try {
      return parse(body, response.headers.get('content-type') ?? '');
    } catch {
      throw new Failure('Its reply was not in the documented form.');
    }
  };
}
