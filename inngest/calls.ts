import { SECOND } from '@/lib/shared/units/duration';
import { describeError } from '@/lib/infra/log/log-safety';

/** Well within the 15 s that Fastly waits for a first byte. */
const ANSWER_WITHIN_MS = 5 * SECOND;

/**
 * The outbox and the leases decide what is retried and when, so Inngest retries nothing. It drops a
 * run that it could not start in time, since a worker has done that work by then.
 */
export const RUN_ONCE = { retries: 0, timeouts: { start: '5m' } } as const;

/** Answers each of Inngest's calls soon, and lets work that takes longer go on after the answer. */
export class Calls {
  private readonly working = new Set<Promise<unknown>>();

  constructor(private readonly answerWithinMs = ANSWER_WITHIN_MS) {}

  async answer(work: Promise<object>): Promise<object> {
    const ended = work.catch(() => {}).finally(() => this.working.delete(ended));
    this.working.add(ended);

    let timer: NodeJS.Timeout | undefined;
    const late = new Promise<object>((resolve) => {
      timer = setTimeout(resolve, this.answerWithinMs, { stillRunning: true });
    });
    try {
      return await Promise.race([work, late]);
    } catch (error) {
      // Inngest keeps this message, and a store's own could name a paste.
      throw new Error(describeError(error).message);
    } finally {
      clearTimeout(timer);
    }
  }

  async idle(): Promise<void> {
    await Promise.all(this.working);
  }
}
