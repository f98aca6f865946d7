import { randomUUID } from 'node:crypto';
import { withTimeLimit } from '@/lib/infra/async/time-limit';
import { MINUTE } from '@/lib/shared/units/duration';
import type { Counts, RunOptions, ScheduledJob } from './catalog';
import { PATIENCE_MS, TICK_MS } from './queue-watch';
import type { JobServices } from './services';

const LEASE_MS = MINUTE;

function report({ log }: JobServices, job: ScheduledJob, counts: Counts): void {
  const didAnything = Object.values(counts).some(Boolean);
  const level = counts.halted || counts.failed ? 'error' : didAnything ? 'info' : 'debug';
  log[level]({ job: job.name, ...counts }, 'Job finished');
}

/** Runs a job under its lease. Null means that it is already running, here or elsewhere. */
export async function runUnderLease(
  services: JobServices,
  job: ScheduledJob,
  options: RunOptions = {},
): Promise<Counts | null> {
  const { db, shutdown } = services;
  const holder = randomUUID();
  const hold = () => {
    const now = services.now();
    return db.holdLease(job.name, holder, new Date(now), new Date(now + LEASE_MS));
  };
  if (!(await hold())) return null;

  const lost = new AbortController();
  const renewal = setInterval(async () => {
    if (!(await hold().catch(() => false))) lost.abort();
  }, LEASE_MS / 3);

  let finishedAt: Date | undefined;
  try {
    const counts = await withTimeLimit(job.timeLimitMs, [lost.signal, shutdown.signal], (signal) =>
      job.run(services, { ...options, signal }),
    );
    if (!options.dryRun) finishedAt = new Date(services.now());
    report(services, job, counts);
    if (finishedAt && counts.halted !== undefined) await db.noteHalt(job.name, counts.halted);
    return counts;
  } finally {
    clearInterval(renewal);
    await db.releaseLease(job.name, holder, finishedAt);
  }
}

/** Goes by the database, so that a daily job still runs on a server that restarts every hour. */
export async function isDue(
  services: JobServices,
  job: ScheduledJob,
  earlyByMs = 0,
): Promise<boolean> {
  const lease = (await services.db.listLeases()).find(({ name }) => name === job.name);
  if (!lease?.finishedAt) return true;
  // A last run that lies in the future was stamped by a clock that has since been put right.
  return (
    Math.abs(services.now() - lease.finishedAt.getTime()) >=
    job.everyMs(services.config) - earlyByMs
  );
}

/** A job that is due more often than a queue's schedule ticks is left to the workers. */
export const isForQueue = ({ config }: JobServices, job: ScheduledJob) =>
  job.everyMs(config) >= TICK_MS;

/** A worker's own turn at a job. It leaves one to a queue that still ticks, until that is overdue. */
export async function runIfDue(services: JobServices, job: ScheduledJob): Promise<void> {
  if (services.load.sheds('sweeps') || !(await isDue(services, job))) return;
  const watch = isForQueue(services, job) ? services.queue?.watch : undefined;
  if (await watch?.missesTicks()) await watch?.noteStandIn();
  else if (watch && !(await isDue(services, job, -PATIENCE_MS))) return;
  await runUnderLease(services, job);
}
