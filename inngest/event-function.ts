import type { Inngest } from 'inngest';
import type { EventJob } from '@/lib/jobs/catalog';
import type { JobQueue } from '@/lib/jobs/services';
import { type Calls, RUN_ONCE } from './calls';

export const eventName = (topic: string) => `pastewell/${topic}`;

/** The function for one topic. Its event has no data, and says only that the topic has work due. */
export function eventFunction(
  inngest: Inngest,
  { relay, watch, calls }: Pick<JobQueue, 'relay' | 'watch'> & { calls: Calls },
  [topic, job]: [string, EventJob],
) {
  async function runDue() {
    watch.noteEventCall();
    const results = await Promise.all(await relay.startTopic(topic));
    const failures = results.filter((failure) => failure !== null);
    if (failures.length === 0) return { done: results.length };
    throw new Error(`${failures.length} of ${results.length} failed. The first: ${failures[0]}`);
  }

  return inngest.createFunction(
    { id: job.name, triggers: { event: eventName(topic) }, ...RUN_ONCE },
    () => calls.answer(runDue()),
  );
}
