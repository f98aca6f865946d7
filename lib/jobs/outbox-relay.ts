import type { OutboxEvent } from '@/lib/infra/db/database';
import { withTimeLimit } from '@/lib/infra/async/time-limit';
import { MINUTE, SECOND } from '@/lib/shared/units/duration';
import { EVENT_JOBS, type EventJob } from './catalog';
import type { JobQueue, JobServices } from './services';
import { TopicRunner } from './topic-runner';

/** How much longer than its time limit a job's event is leased for. */
const LEASE_MARGIN_MS = 10 * SECOND;
const SEND_WITHIN_MS = 5 * SECOND;
const QUEUE_REST_MS = 2 * SECOND;
/** An event stays in the outbox until its job is done. One still there after this is sent again. */
const RESEND_AFTER_MS = 10 * MINUTE;
/** An urgent event that the queue has not seen to by this age is run here. */
export const URGENT_PATIENCE_MS = 20 * SECOND;

interface Lane {
  runner: TopicRunner;
  inHand: number;
  /** More of its events may be due than it had room for. */
  isBehind: boolean;
}

/**
 * Hands outbox events to their jobs, or to the queue that runs them. Each topic has its own room
 * and each event runs apart, so one that hangs holds up no other.
 */
export class OutboxRelay {
  private readonly lanes: Lane[];
  private readonly running = new Set<Promise<void>>();
  private queueRestsUntil = 0;

  constructor(
    private readonly services: JobServices,
    jobs: Record<string, EventJob> = EVENT_JOBS,
  ) {
    this.lanes = Object.entries(jobs).map(([topic, job]) => ({
      runner: new TopicRunner(services, topic, job),
      inHand: 0,
      isBehind: false,
    }));
  }

  /** Starts the events that are due. True means that there may be more. */
  async startDue(): Promise<boolean> {
    const topics = this.lanes.map(({ runner }) => runner.topic);
    const anyDue = await this.services.db.anyEventDue(topics, new Date(this.services.now()));
    for (const lane of this.lanes) lane.isBehind = anyDue && (await this.startLane(lane));
    return this.lanes.some(({ isBehind }) => isBehind);
  }

  /** As `startDue`, but it asks only for the topics that were behind and have worked off half. */
  async topUp(): Promise<boolean> {
    for (const lane of this.lanes) {
      if (lane.isBehind && lane.inHand <= lane.runner.job.atOnce / 2)
        lane.isBehind = await this.startLane(lane);
    }
    return this.lanes.some(({ isBehind }) => isBehind);
  }

  async idle(): Promise<void> {
    await Promise.all(this.running);
  }

  private async startLane(lane: Lane): Promise<boolean> {
    const { db, load, queue } = this.services;
    const { runner } = lane;
    const { atOnce, timeLimitMs, urgent, shedWith } = runner.job;
    const now = this.services.now();
    const room = atOnce - lane.inHand;
    if (shedWith && load.sheds(shedWith)) return false;
    if (room === 0) return true;
    if (now < this.queueRestsUntil && !urgent) return false;

    const leaseUntil = new Date(now + timeLimitMs + LEASE_MARGIN_MS);
    const events = await db.claimEvents(runner.topic, room, new Date(now), leaseUntil);
    const runsHere = ({ createdAt }: OutboxEvent) =>
      !queue || (urgent && now - createdAt.getTime() >= URGENT_PATIENCE_MS);

    for (const event of events.filter(runsHere)) this.track(lane, 1, runner.runClaimed(event));
    const outgoing = events.filter((event) => !runsHere(event));
    if (queue && outgoing.length > 0) {
      this.track(lane, outgoing.length, this.handOver(queue, runner, outgoing));
    }
    return events.length === room;
  }

  /** Neither outcome counts as an attempt, so that an outage makes no dead letters. */
  private async handOver(queue: JobQueue, { topic, job }: TopicRunner, events: OutboxEvent[]) {
    const { db, log, shutdown } = this.services;
    let waitMs = job.urgent ? URGENT_PATIENCE_MS : RESEND_AFTER_MS;
    try {
      const ids = events.map(({ id }) => id);
      await withTimeLimit(SEND_WITHIN_MS, [shutdown.signal], () => queue.send(topic, ids));
    } catch (error) {
      log.warn(
        { topic, events: events.length, error },
        'The job queue took no events, so they wait',
      );
      waitMs = QUEUE_REST_MS;
      this.queueRestsUntil = this.services.now() + QUEUE_REST_MS;
    }
    await db.releaseEvents(topic, events, new Date(this.services.now() + waitMs));
  }

  private track(lane: Lane, events: number, work: Promise<void>): void {
    lane.inHand += events;
    const run = work
      // Its events come round again when their lease ends.
      .catch((error: unknown) => this.services.log.error({ error }, 'A result was not recorded'))
      .finally(() => {
        lane.inHand -= events;
        this.running.delete(run);
      });
    this.running.add(run);
  }
}
