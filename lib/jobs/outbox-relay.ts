import { withTimeLimit } from '@/lib/infra/async/time-limit';
import { SECOND } from '@/lib/shared/units/duration';
import { EVENT_JOBS, type EventJob } from './catalog';
import { PATIENCE_MS } from './queue-watch';
import type { JobQueue, JobServices } from './services';
import { TopicRunner } from './topic-runner';

/** How much longer than its time limit a job's event is leased for. */
const LEASE_MARGIN_MS = 10 * SECOND;
const ASK_WITHIN_MS = 5 * SECOND;
/** A request or its call can be lost, so the queue is asked this often for an event that waits. */
const TIMES_ASKED = 3;
/** How long the queue has to start a job that is urgent or prompt. */
const SHORT_PATIENCE_MS = 20 * SECOND;

/** Why an attempt failed, or null if it did not. */
type Failure = string | null;

interface Lane {
  runner: TopicRunner;
  inHand: number;
  /** More of its events may be due than it had room for. */
  isBehind: boolean;
  /** The event at the front for which the queue has been asked, since when, and in which round. */
  asked?: { event: string; since: number; round: number };
}

/**
 * Hands outbox events to their jobs. Each topic has its own room and each event runs apart, so one
 * that hangs holds up no other. With a queue, a topic waits for the queue's call, but not for long.
 */
export class OutboxRelay {
  private readonly lanes: Lane[];
  private readonly running = new Set<Promise<unknown>>();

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

  /** Starts the events that are due, or asks the queue to. True means that there may be more. */
  async startDue(): Promise<boolean> {
    const { db, queue, now } = this.services;
    const topics = this.lanes.map(({ runner }) => runner.topic);
    try {
      const anyDue = await db.anyEventDue(topics, new Date(now()));
      for (const lane of this.lanes) {
        if (!anyDue) lane.isBehind = false;
        else if (queue && !lane.runner.job.local) await this.offer(queue, lane);
        else void (await this.start(lane));
      }
    } catch (error) {
      // The queue's calls fail too then, and leave no trace.
      queue?.watch.noteDatabaseFault();
      throw error;
    }
    return this.lanes.some(({ isBehind }) => isBehind);
  }

  /** As `startDue`, but it asks only for the topics that were behind and have worked off half. */
  async topUp(): Promise<boolean> {
    for (const lane of this.lanes) {
      if (lane.isBehind && lane.inHand <= lane.runner.job.atOnce / 2) void (await this.start(lane));
    }
    return this.lanes.some(({ isBehind }) => isBehind);
  }

  /** For the queue's call. Whatever has no room yet follows without another. */
  async startTopic(topic: string): Promise<Promise<Failure>[]> {
    const lane = this.lanes.find(({ runner }) => runner.topic === topic);
    return lane && !this.services.shutdown.signal.aborted ? this.start(lane) : [];
  }

  async idle(): Promise<void> {
    await Promise.all(this.running);
  }

  private isShed({ runner: { job } }: Lane): boolean {
    return job.shedWith !== undefined && this.services.load.sheds(job.shedWith);
  }

  /** Every run begins here with a claim, which only one party can win. */
  private async start(lane: Lane): Promise<Promise<Failure>[]> {
    const { runner } = lane;
    const room = runner.job.atOnce - lane.inHand;
    const isShed = this.isShed(lane);
    lane.asked = undefined;
    if (isShed || room === 0) {
      lane.isBehind = !isShed;
      return [];
    }

    const now = this.services.now();
    const leaseUntil = new Date(now + runner.job.timeLimitMs + LEASE_MARGIN_MS);
    // The room is taken first, since a call from the queue can come during the claim.
    lane.inHand += room;
    try {
      const events = await this.services.db.claimEvents(
        runner.topic,
        room,
        new Date(now),
        leaseUntil,
      );
      lane.isBehind = events.length === room;
      lane.inHand += events.length;
      return events.map((event) =>
        this.track(runner.runClaimed(event).finally(() => lane.inHand--)),
      );
    } finally {
      lane.inHand -= room;
    }
  }

  /** Asks the queue to start a topic that has events due, unless they have waited long enough. */
  private async offer(queue: JobQueue, lane: Lane): Promise<void> {
    const { topic, job } = lane.runner;
    const { watch } = queue;
    if (lane.isBehind || watch.ignoresEvents || this.isShed(lane)) {
      const started = await this.start(lane);
      if (started.length > 0 && watch.ignoresEvents) await watch.noteStandIn();
      return;
    }

    const now = this.services.now();
    const first = await this.services.db.firstEventDue(topic, new Date(now));
    if (!first) return;
    const event = `${first.id}.${first.runAt.getTime()}`;
    const asked = lane.asked?.event === event ? lane.asked : { event, since: now, round: -1 };
    const patienceMs = job.urgent || job.prompt ? SHORT_PATIENCE_MS : PATIENCE_MS;
    // The time that is promised for an urgent event covers all its attempts.
    const waitedMs = now - (job.urgent ? first.createdAt : first.runAt).getTime();

    if (waitedMs >= patienceMs) {
      const started = await this.start(lane);
      // The queue is not to blame for the time before it was asked, as when no worker was up.
      if (started.length === 0 || watch.timeGivenSince(asked.since) < patienceMs / 2) return;
      watch.noteEventIgnored();
      return watch.noteStandIn();
    }
    // All workers come to the same key, so the queue makes one call between them.
    const round = Math.floor((waitedMs / patienceMs) * TIMES_ASKED);
    lane.asked = { ...asked, round };
    if (round !== asked.round) void this.track(this.ask(queue, topic, `${event}.${round}`));
  }

  private async ask(queue: JobQueue, topic: string, key: string): Promise<null> {
    const { log, shutdown } = this.services;
    try {
      await withTimeLimit(ASK_WITHIN_MS, [shutdown.signal], () => queue.ask(topic, key));
    } catch (error) {
      if (!shutdown.signal.aborted) log.warn({ topic, error }, 'The job queue took no events');
    }
    return null;
  }

  private track(work: Promise<Failure>): Promise<Failure> {
    const run = work
      .catch((error: unknown) => {
        // Its event comes round again when the lease ends.
        this.services.log.error({ error }, 'A result was not recorded');
        return 'The result was not recorded.';
      })
      .finally(() => this.running.delete(run));
    this.running.add(run);
    return run;
  }
}
