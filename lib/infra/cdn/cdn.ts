import { setTimeout as sleep } from 'node:timers/promises';
import pLimit from 'p-limit';
import { SECOND } from '@/lib/shared/units/duration';
import { batched } from '../async/batcher';
import type { CdnConfig } from '../config/stack-config';
import type { Database } from '../db/database';
import { LONGEST_BOOKING_MS } from '../db/queries/leases';
import { reasonOf } from '../system-error';
import { edgeStatus } from './edge-status';
import { providerOf, type PurgeCall } from './providers';

const TURNS = 'cdn-purge';
const CALL_TIMEOUT_MS = 5 * SECOND;
const TURN_POLL_MS = 250;
const CHECKS_AT_ONCE = 20;

export interface Cdn {
  /** Resolves once the provider has accepted the purge. Tags that wait together share a call. */
  purge(tag: string): Promise<void>;
  statusOf(address: string): Promise<number>;
}

interface Parts {
  db: Pick<Database, 'takeTurn' | 'bookUntil'>;
  now(): number;
  signal: AbortSignal;
}

/** How long a 429 asks for. Fastly names the moment instead, in seconds since the epoch. */
function pauseAfter({ headers }: Response, now: number): number {
  const asked =
    Number(headers.get('retry-after')) * SECOND ||
    Number(headers.get('fastly-ratelimit-reset')) * SECOND - now;
  return Math.min(LONGEST_BOOKING_MS, asked > 0 ? asked : 10 * SECOND);
}

export function createCdn(config: CdnConfig, { db, now, signal }: Parts): Cdn {
  const { maxTags, pace, callsFor } = providerOf(config);
  const burstMs = pace ? pace.callMs * (pace.burst - 1) : 0;

  async function awaitTurn(): Promise<void> {
    if (!pace) return;
    const costMs = pace.callMs * callsFor([]).length;
    while (!(await db.takeTurn(TURNS, new Date(now()), costMs, burstMs))) {
      await sleep(TURN_POLL_MS, undefined, { signal });
    }
  }

  async function call({ url, init, accepted }: PurgeCall): Promise<void> {
    const limits = { signal: AbortSignal.timeout(CALL_TIMEOUT_MS), redirect: 'error' } as const;
    const reply = await fetch(url, { ...init, ...limits }).catch((error: Error) => {
      // With no cause, fetch has refused the request itself, and its message quotes the token or URL.
      if (error instanceof TypeError && !error.cause)
        throw new Error("The CDN's token has a line break in it, or its URL a password.");
      throw new Error(`The CDN cannot be reached: ${reasonOf(error.cause ?? error)}`);
    });
    const body = await reply.text();
    if (reply.status === 429 && pace) {
      await db.bookUntil(TURNS, new Date(now() + burstMs + pauseAfter(reply, now())));
    }
    if (reply.status === 200 && accepted(body)) return;
    throw new Error(`The CDN refused a purge with ${reply.status}: ${body.slice(0, 200)}`);
  }

  /** One cache being down does not spare the others. */
  async function purgeAll(tags: string[]): Promise<void[]> {
    const results = await Promise.allSettled(callsFor([...new Set(tags)]).map(call));
    for (const result of results) if (result.status === 'rejected') throw result.reason;
    return tags.map(() => undefined);
  }

  const inTurn = pLimit(CHECKS_AT_ONCE);
  return {
    purge: batched(purgeAll, maxTags, awaitTurn),
    statusOf: (address) =>
      inTurn(() => edgeStatus(address, config.checkUrl, AbortSignal.timeout(CALL_TIMEOUT_MS))),
  };
}
