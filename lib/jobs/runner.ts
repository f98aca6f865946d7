// The built-in runner: loops in the server's own process.
import { setTimeout as sleep } from 'node:timers/promises';
import type { Services } from '@/lib/infra/services';
import { undoAllDoubtfulBurns } from '@/lib/pastes/doubtful-burns';
import { MINUTE, SECOND } from '@/lib/shared/duration';
import { SCHEDULED_JOBS, type ScheduledJob } from './catalog';
import { OutboxRelay } from './outbox-relay';
import { isDue, runUnderLease } from './scheduled-jobs';

const OUTBOX_POLL_MS = SECOND;
const OUTBOX_BACKLOG_POLL_MS = 50;
const SCHEDULE_POLL_MS = 10 * SECOND;

/** Runs `step`, which says how long to wait for the next, until shutdown. Failures back off. */
async function loop(
  services: Services,
  name: string,
  longestWaitMs: number,
  step: () => Promise<number>,
) {
  const { signal } = services.shutdown;
  let failures = 0;
  while (!signal.aborted) {
    let waitMs: number;
    try {
      waitMs = await step();
      failures = 0;
    } catch (error) {
      if (!signal.aborted) services.log.error({ job: name, error }, 'Job failed');
      waitMs = Math.min(longestWaitMs, SECOND * 2 ** failures++);
    }
    await sleep(waitMs, undefined, { signal }).catch(() => {});
  }
}

function schedule(services: Services, job: ScheduledJob): Promise<void> {
  const everyMs = job.everyMs(services.config);
  return loop(services, job.name, Math.min(everyMs, 30 * MINUTE), async () => {
    if (await isDue(services, job)) await runUnderLease(services, job);
    return Math.min(everyMs, SCHEDULE_POLL_MS);
  });
}

async function relayOutbox(services: Services): Promise<void> {
  const relay = new OutboxRelay(services);
  await loop(services, 'outbox', 5 * SECOND, async () => {
    await undoAllDoubtfulBurns(services);
    return (await relay.startDue()) ? OUTBOX_BACKLOG_POLL_MS : OUTBOX_POLL_MS;
  });
  await relay.idle();
}

/** Resolves after shutdown has begun and the jobs have stopped. */
export async function runJobs(services: Services): Promise<void> {
  await Promise.all([
    relayOutbox(services),
    ...SCHEDULED_JOBS.map((job) => schedule(services, job)),
  ]);
}
