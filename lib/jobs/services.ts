import type { AbuseServices } from '@/lib/abuse/services';

/** An outside queue that runs the jobs. */
export interface JobQueue {
  /** Asks for the job of a topic to be run on these outbox events. */
  send(topic: string, ids: string[]): Promise<void>;
  /** Answers the queue's own calls, if they are signed. */
  serve(request: Request): Promise<Response>;
}

export type JobServices = AbuseServices & {
  /** Null when the built-in runner does the jobs, or this instance does none. */
  queue: JobQueue | null;
};
