// The loops that run in the server's own process.
import { noteScanLag } from '@/lib/abuse/scan-jobs';
import { saveStatistics } from '@/lib/abuse/statistics';
import { ChangeFeed, FEED_EVERY_MS } from '@/lib/infra/cache/change-feed';
import { repeat } from '@/lib/infra/async/repeat';
import { undoAllDoubtfulViews } from '@/lib/pastes/doubtful-views';
import { MINUTE, SECOND } from '@/lib/shared/units/duration';
import { SCHEDULED_JOBS, type ScheduledJob } from './catalog';
import { OutboxRelay } from './outbox-relay';
import { runIfDue } from './scheduled-jobs';
import type { JobServices } from './services';

const OUTBOX_POLL_MS = SECOND;
const OUTBOX_BACKLOG_POLL_MS = 50;
const STATISTICS_EVERY_MS = 15 * SECOND;
const SCHEDULE_POLL_MS = 10 * SECOND;

function loopOf({ log, shutdown }: JobServices, name: string, longestBackoffMs?: number) {
  return { name, log, signal: shutdown.signal, longestBackoffMs };
}

function schedule(services: JobServices, job: ScheduledJob): Promise<void> {
  const everyMs = job.everyMs(services.config);
  return repeat(loopOf(services, job.name, Math.min(everyMs, 30 * MINUTE)), async () => {
    await runIfDue(services, job);
    return Math.min(everyMs, SCHEDULE_POLL_MS);
  });
}

async function relayOutbox(services: JobServices): Promise<void> {
  const relay = services.queue?.relay ?? new OutboxRelay(services);
  let nextLookAt = 0;
  await repeat(loopOf(services, 'outbox'), async () => {
    const looksAtAll = performance.now() >= nextLookAt;
    if (looksAtAll) nextLookAt = performance.now() + OUTBOX_POLL_MS;
    const isBehind = await (looksAtAll ? relay.startDue() : relay.topUp());
    return isBehind
      ? OUTBOX_BACKLOG_POLL_MS
      : Math.max(0, Math.ceil(nextLookAt - performance.now()));
  });
  await relay.idle();
}

/** What keeps an instance's own state right, whatever its role. */
function upkeep(services: JobServices): Promise<void> {
  const feed = services.sharedCache && new ChangeFeed(services, services.sharedCache);
  return repeat(loopOf(services, 'upkeep', SECOND), async () => {
    await undoAllDoubtfulViews(services);
    await feed?.applyNewChanges();
    return FEED_EVERY_MS;
  });
}

function keepStatistics(services: JobServices): Promise<void> {
  return repeat(loopOf(services, 'statistics', STATISTICS_EVERY_MS), async () => {
    await noteScanLag(services);
    await saveStatistics(services);
    return STATISTICS_EVERY_MS;
  });
}

/** Resolves after shutdown has begun and the jobs have stopped. */
export async function runJobs(services: JobServices): Promise<void> {
  services.load.watch(services.shutdown.signal);
  if (services.config.readOnly) return;
  const loops = [upkeep(services), keepStatistics(services)];
  if (services.config.role !== 'web')
    loops.push(relayOutbox(services), ...SCHEDULED_JOBS.map((job) => schedule(services, job)));
  await Promise.all(loops);
  await services.queue?.idle();
}
