import { batched } from '@/lib/infra/batcher';
import type { OutboxEvent } from '@/lib/infra/db/database';
import type { EventKey } from '@/lib/infra/db/queries/outbox-queries';
import { describeError } from '@/lib/infra/log-safety';
import type { Services } from '@/lib/infra/services';
import { MINUTE, SECOND } from '@/lib/shared/duration';
import { EVENT_JOBS, type EventJob } from './catalog';
import { withTimeLimit } from '@/lib/infra/time-limit';

const MAX_RUNNING = 500;
export const MAX_ATTEMPTS = 10;
const LONGEST_BACKOFF_MS = 10 * MINUTE;
/** How much longer than its time limit a job's event is leased for. */
const LEASE_MARGIN_MS = 10 * SECOND;

/** Jitter keeps events that failed together from coming back together. */
function backoffMs(attempts: number): number {
  return Math.min(LONGEST_BACKOFF_MS, SECOND * 2 ** attempts) * (0.5 + Math.random() / 2);
}

/** Hands outbox events to their jobs. Each runs apart, so one that hangs holds up no other. */
export class OutboxRelay {
  private readonly running = new Set<Promise<void>>();
  private readonly settle: (event: EventKey) => Promise<unknown>;

  constructor(
    private readonly services: Services,
    private readonly jobs: Record<string, EventJob[]> = EVENT_JOBS,
    private readonly timeLimitMs = 20 * SECOND,
  ) {
    this.settle = batched(async (events) => {
      await services.db.deleteEvents(events);
      return events;
    }, MAX_RUNNING);
  }

  /** Starts the events that are due. True means that there may be more. */
  async startDue(): Promise<boolean> {
    const { db, log } = this.services;
    const room = MAX_RUNNING - this.running.size;
    if (room === 0) return true;
    const now = this.services.now();
    const due = await db.dueEvents(new Date(now), room);
    if (due.length === 0) return false;

    const leaseUntil = new Date(now + this.timeLimitMs + LEASE_MARGIN_MS);
    for (const event of await db.claimEvents(due, new Date(now), leaseUntil)) {
      const run = this.run(event)
        // The event comes round again when its lease ends.
        .catch((error: unknown) =>
          log.error({ event: event.id, error }, 'A result was not recorded'),
        )
        .finally(() => this.running.delete(run));
      this.running.add(run);
    }
    return due.length === room;
  }

  async idle(): Promise<void> {
    await Promise.all(this.running);
  }

  private async run(event: OutboxEvent): Promise<void> {
    try {
      const jobs = this.jobs[event.topic];
      if (!jobs) throw new Error('No job knows this topic.');
      if (event.attempts > MAX_ATTEMPTS) throw new Error('The last attempt never reported back.');
      for (const job of jobs) {
        await withTimeLimit(this.timeLimitMs, [], (signal) =>
          job(this.services, event.subjectId, signal),
        );
      }
    } catch (error) {
      return this.fail(event, error);
    }
    await this.settle(event);
  }

  private async fail(event: OutboxEvent, error: unknown): Promise<void> {
    const { db, log } = this.services;
    const { id, topic, attempts } = event;
    const now = this.services.now();
    const dead = attempts >= MAX_ATTEMPTS;
    if (dead) log.error({ event: id, topic, attempts, error }, 'An event became a dead letter');
    else log.warn({ event: id, topic, attempts, error }, 'A job failed and will be retried');
    await db.failEvent(event, {
      runAt: new Date(now + backoffMs(attempts)),
      lastError: describeError(error).message,
      deadAt: dead ? new Date(now) : null,
    });
  }
}
