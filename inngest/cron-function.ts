import type { Inngest } from 'inngest';
import { describeError } from '@/lib/infra/log/log-safety';
import type { ScheduledJob } from '@/lib/jobs/catalog';
import { isDue, runUnderLease } from '@/lib/jobs/scheduled-jobs';
import type { JobServices } from '@/lib/jobs/services';
import { MINUTE } from '@/lib/shared/units/duration';

/** The ticks that divide an hour evenly. */
const TICK_MINUTES = [60, 30, 20, 15, 10, 5, 2, 1];

/** The function for one scheduled job. It ticks at least as often as the job is due. */
export function cronFunction(inngest: Inngest, services: JobServices, job: ScheduledJob) {
  const everyMs = job.everyMs(services.config);
  const tick = TICK_MINUTES.find((minutes) => minutes * MINUTE <= everyMs) ?? 1;

  return inngest.createFunction(
    {
      id: job.name,
      triggers: { cron: tick === 60 ? '0 * * * *' : `*/${tick} * * * *` },
      retries: 2,
      concurrency: { limit: 1 },
      onFailure: ({ error }) => services.log.error({ job: job.name, error }, 'Job failed'),
    },
    async () => {
      if (services.load.sheds('sweeps')) return { skipped: 'overloaded' };
      try {
        // The last run ended some time after its tick, so this tick always seems a little early.
        if (!(await isDue(services, job, (tick * MINUTE) / 2))) return { skipped: 'not due' };
        return (await runUnderLease(services, job)) ?? { skipped: 'already running' };
      } catch (error) {
        // Inngest keeps this message, and a store's own could name a paste.
        throw new Error(describeError(error).message);
      }
    },
  );
}
