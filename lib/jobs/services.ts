import type { AbuseServices } from '@/lib/abuse/services';
import type { OutboxRelay } from './outbox-relay';
import type { QueueWatch } from './queue-watch';

/**
 * An outside queue that starts the jobs. It is never given an event: its calls claim what is due
 * from the outbox, so one that comes late or twice finds nothing to do.
 */
export interface JobQueue {
  /** Asks for a call for this topic. The queue ignores a `key` that it has seen before. */
  ask(topic: string, key: string): Promise<void>;
  /** Answers the queue's own calls, if they are signed. */
  serve(request: Request): Promise<Response>;
  /** Its calls share this with the instance's own loop, so that a topic's limit holds for both. */
  relay: OutboxRelay;
  watch: QueueWatch;
  /** Resolves when the work that its calls started has ended. */
  idle(): Promise<void>;
}

export type JobServices = AbuseServices & {
  /** Null when the built-in runner does the jobs, or this instance does none. */
  queue: JobQueue | null;
};
