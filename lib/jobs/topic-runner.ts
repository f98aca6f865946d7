import { setTimeout as sleep } from 'node:timers/promises';
import { batched } from '@/lib/infra/async/batcher';
import type { OutboxEvent } from '@/lib/infra/db/database';
import type { EventKey } from '@/lib/infra/db/queries/outbox';
import { describeError } from '@/lib/infra/log/log-safety';
import { withTimeLimit } from '@/lib/infra/async/time-limit';
import { HOUR, MINUTE, SECOND } from '@/lib/shared/units/duration';
import type { EventJob } from './catalog';
import type { JobServices } from './services';

export const MAX_ATTEMPTS = 10;
const LONGEST_BACKOFF_MS = 10 * MINUTE;
const LONGEST_URGENT_BACKOFF_MS = 10 * SECOND;
const LONGEST_RETRY_AFTER_MS = HOUR;
/** Events that end within this time share the commit that removes them. */
const GATHER_MS = 40;
/** An event keeps its place while it waits, which would hold back a topic with fewer places. */
const GATHERS_FROM_AT_ONCE = 100;

/** The wait that a job's error asks for, as from a `Retry-After` header. */
function retryAfterMs(error: unknown): number {
  const asked = error instanceof Object && 'retryAfterMs' in error && error.retryAfterMs;
  return typeof asked === 'number' && asked > 0 ? Math.min(asked, LONGEST_RETRY_AFTER_MS) : 0;
}

const isNeverGivenUp = ({ urgent, persistent }: EventJob) => urgent || persistent;

/** Runs one topic's job and records what came of it, for the built-in runner and Inngest alike. */
export class TopicRunner {
  private readonly settle: (event: EventKey) => Promise<unknown>;

  constructor(
    private readonly services: JobServices,
    readonly topic: string,
    readonly job: EventJob,
  ) {
    this.settle = batched(
      async (events) => {
        await services.db.deleteEvents(topic, events);
        return events;
      },
      job.atOnce,
      job.atOnce >= GATHERS_FROM_AT_ONCE ? () => sleep(GATHER_MS) : undefined,
    );
  }

  /** Throws if the job does. Otherwise the event is gone, or has become its follow-up. */
  private async attempt(event: OutboxEvent): Promise<void> {
    const { services, job } = this;
    const stops = job.unstoppable ? [] : [services.shutdown.signal];
    const next = await withTimeLimit(job.timeLimitMs, stops, (signal) =>
      job.run(services, event, signal),
    );
    if (!next) return void (await this.settle(event));
    const runAt = new Date(services.now() + next.afterMs);
    const afresh = { attempts: 0, lastError: null, deadAt: null };
    await services.db.changeEvents(this.topic, [event], { topic: next.topic, runAt, ...afresh });
  }

  /** One attempt at a claimed event. If it fails, this schedules the next and returns the reason. */
  async runClaimed(event: OutboxEvent): Promise<string | null> {
    const { db, shutdown } = this.services;
    try {
      if (event.attempts > MAX_ATTEMPTS && !isNeverGivenUp(this.job)) {
        throw new Error('The last attempt never reported back.');
      }
      await this.attempt(event);
      return null;
    } catch (error) {
      if (shutdown.signal.aborted)
        await db.releaseEvents(this.topic, [event], new Date(this.services.now()));
      else if (event.attempts >= MAX_ATTEMPTS) await this.bury(event, error);
      else await this.retryLater(event, error);
      return describeError(error).message;
    }
  }

  private async retryLater(event: OutboxEvent, error: unknown): Promise<void> {
    const { db, log } = this.services;
    const { id, topic, attempts } = event;
    log.warn({ event: id, topic, attempts, error }, 'A job failed and will be retried');
    const runAt = this.nextAttemptAt(event, error);
    await db.changeEvents(topic, [event], { runAt, lastError: describeError(error).message });
  }

  /** Lists an event as a dead letter. One that is never given up goes on being tried all the same. */
  private async bury(event: OutboxEvent, error: unknown): Promise<void> {
    const { db, log } = this.services;
    const { id, topic, attempts, deadAt } = event;
    if (!deadAt) log.error({ event: id, topic, attempts, error }, 'An event became a dead letter');
    await db.changeEvents(topic, [event], {
      runAt: isNeverGivenUp(this.job) ? this.nextAttemptAt(event, error) : null,
      lastError: describeError(error).message,
      deadAt: deadAt ?? new Date(this.services.now()),
    });
  }

  /** Jitter keeps events that failed together from coming back together. */
  private nextAttemptAt({ attempts }: OutboxEvent, error: unknown): Date {
    const longestMs = this.job.urgent ? LONGEST_URGENT_BACKOFF_MS : LONGEST_BACKOFF_MS;
    const waitMs = Math.min(longestMs, SECOND * 2 ** attempts) * (0.5 + Math.random() / 2);
    return new Date(this.services.now() + Math.max(waitMs, retryAfterMs(error)));
  }
}
