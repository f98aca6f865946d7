import { type Inngest, NonRetriableError } from 'inngest';
import { z } from 'zod';
import { describeError } from '@/lib/infra/log/log-safety';
import type { JobServices } from '@/lib/jobs/services';
import type { TopicRunner } from '@/lib/jobs/topic-runner';

/** One Inngest event names many of the outbox's, since Inngest charges and limits by the run. */
export const IDS_PER_EVENT = 100;
/** The most that Inngest's free plan allows. */
const RUNS_AT_ONCE = 5;
const RETRIES = 6;

const payload = z.object({ ids: z.array(z.uuid()).max(IDS_PER_EVENT) });

export const eventName = (topic: string) => `pastewell/${topic}`;

/** The function for one topic. Finished events leave the outbox, so a retry does only the rest. */
export function eventFunction(inngest: Inngest, { db }: JobServices, runner: TopicRunner) {
  function unfinished(data: unknown) {
    const parsed = payload.safeParse(data);
    if (!parsed.success) throw new NonRetriableError('The event does not hold outbox ids.');
    return db.findEvents(runner.topic, parsed.data.ids);
  }

  return inngest.createFunction(
    {
      id: runner.job.name,
      triggers: { event: eventName(runner.topic) },
      retries: RETRIES,
      concurrency: { limit: RUNS_AT_ONCE },
      async onFailure({ event, error }) {
        const left = await unfinished(event.data.event.data);
        for (const row of left) await runner.bury(row, row.lastError ?? error);
        return { deadLetters: left.length };
      },
    },
    async ({ event }) => {
      const rows = await unfinished(event.data);
      const failures: string[] = [];
      await Promise.all(
        rows.map((row) =>
          runner.attempt(row).catch((error: unknown) => {
            failures.push(describeError(error).message);
            return runner.noteFailure(row, error);
          }),
        ),
      );
      if (failures.length === 0) return { done: rows.length };
      throw new Error(`${failures.length} of ${rows.length} failed. The first: ${failures[0]}`);
    },
  );
}
