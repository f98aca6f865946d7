import type { Inngest } from 'inngest';
import { describeError } from '@/lib/infra/log/log-safety';
import { SCHEDULED_JOBS, type ScheduledJob } from '@/lib/jobs/catalog';
import { type QueueWatch, TICK_MS } from '@/lib/jobs/queue-watch';
import { isDue, isForQueue, runUnderLease } from '@/lib/jobs/scheduled-jobs';
import type { JobServices } from '@/lib/jobs/services';
import { MINUTE } from '@/lib/shared/units/duration';
import { type Calls, RUN_ONCE } from './calls';

/** A job that waited for the next tick would be over 2 minutes late, and so nearly overdue. */
const EARLY_BY_MS = TICK_MS - 2 * MINUTE;

/** One function for all the scheduled jobs, since Inngest counts each tick of each as a run. */
export function cronFunction(
  inngest: Inngest,
  { watch, calls }: { watch: QueueWatch; calls: Calls },
  services: JobServices,
) {
  async function run(job: ScheduledJob) {
    if (services.load.sheds('sweeps')) return { skipped: 'overloaded' };
    if (!(await isDue(services, job, EARLY_BY_MS))) return { skipped: 'not due' };
    return (await runUnderLease(services, job)) ?? { skipped: 'already running' };
  }

  async function tick() {
    await watch.noteTick();
    const results: Record<string, object> = {};
    const failures: string[] = [];
    const jobs = SCHEDULED_JOBS.filter((job) => isForQueue(services, job));
    await Promise.all(
      jobs.map(async (job) => {
        try {
          results[job.name] = await run(job);
        } catch (error) {
          if (services.shutdown.signal.aborted) return;
          services.log.error({ job: job.name, error }, 'Job failed');
          failures.push(`${job.name} failed: ${describeError(error).message}`);
        }
      }),
    );
    if (failures.length > 0) throw new Error(failures.join(' '));
    return results;
  }

  return inngest.createFunction(
    { id: 'scheduled-jobs', triggers: { cron: `*/${TICK_MS / MINUTE} * * * *` }, ...RUN_ONCE },
    () => calls.answer(tick()),
  );
}
