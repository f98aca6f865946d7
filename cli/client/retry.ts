import { setTimeout as sleep } from 'node:timers/promises';
import { errorCode } from '@/lib/infra/system-error';
import { MINUTE, SECOND } from '@/lib/shared/units/duration';
import { Failure } from '../failure';
import { type Call, type Reply, sendOnce } from './http';
import { throughProxy } from './proxy';
import { Refusal } from './refusal';
import { say } from './terminal';

const FIRST_WAIT_MS = SECOND / 2;
const LONGEST_WAIT_MS = MINUTE;

/** After these, nothing was done. */
const NOT_DONE = [408, 409, 429, 'ECONNREFUSED', 'EAI_AGAIN', 'ENETUNREACH', 'EHOSTUNREACH'];
/** Cloudflare's own, for a site that is down, or that takes over 125 seconds to answer. */
const NO_ANSWER_TO_CDN = [520, 521, 522, 523, 524];
/** After these, it may have been. */
const IN_DOUBT = [500, 502, 503, 504, ...NO_ANSWER_TO_CDN, 'ECONNRESET', 'EPIPE', 'ETIMEDOUT'];

export interface RetriedCall extends Call {
  /** Doing it twice is not the same as doing it once. */
  once?: boolean;
  /** Said when such a call may have been done. */
  ifInDoubt?: string;
}

interface Setback {
  failure: Failure;
  cause: number | string;
  askedWaitMs?: number;
}

/** Seconds, or a date, which is read against the server's clock. */
function retryAfterMs({ headers: { 'retry-after': when = '', date } }: Reply): number | undefined {
  const now = Date.parse(date ?? '') || Date.now();
  const ms = /^\d+$/.test(when) ? Number(when) * SECOND : Date.parse(when) - now;
  return Number.isNaN(ms) ? undefined : Math.max(0, ms);
}

async function attempt(url: URL, call: Call): Promise<Reply | Setback> {
  try {
    const reply = await sendOnce(url, call);
    if (reply.status < 300) return reply;
    const failure = new Refusal(url, reply);
    return { failure, cause: reply.status, askedWaitMs: retryAfterMs(reply) };
  } catch (error) {
    const cause = errorCode(error);
    if (!cause) throw error;
    const message = `The connection to ${url.origin}${throughProxy(url)} failed (${cause}).`;
    return { failure: new Failure(message, 'unavailable'), cause };
  }
}

/** The reply, if it is a success. What may pass is tried again, and no sooner than the server asks. */
export async function send(url: URL, call: RetriedCall, retries: number): Promise<Reply> {
  for (let tried = 0; ; tried++) {
    const outcome = await attempt(url, call);
    if (!('failure' in outcome)) return outcome;

    const { failure, cause, askedWaitMs } = outcome;
    const isInvited = askedWaitMs !== undefined;
    const mayRetry =
      NOT_DONE.includes(cause) || (IN_DOUBT.includes(cause) && (!call.once || isInvited));
    const lostAnEdit = failure instanceof Refusal && failure.latestId !== undefined;
    if (!mayRetry && IN_DOUBT.includes(cause) && call.ifInDoubt)
      failure.message += ` ${call.ifInDoubt}`;
    if (!mayRetry || lostAnEdit) throw failure;

    const backoffMs = Math.min(LONGEST_WAIT_MS, FIRST_WAIT_MS * 2 ** tried);
    const waitMs = askedWaitMs ?? backoffMs * (1 - Math.random() / 4);
    const wait = `${Math.ceil(waitMs / SECOND)} s`;
    if (tried === retries || waitMs > LONGEST_WAIT_MS) {
      if (isInvited) failure.message += ` The server asks for a wait of ${wait}.`;
      throw failure;
    }
    say(`${failure.message} Trying again in ${wait}.`);
    await sleep(waitMs);
  }
}
