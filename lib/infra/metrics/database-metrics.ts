// What all instances share, read from the database at each scrape.
import { MINUTE, SECOND } from '@/lib/shared/units/duration';
import type { Backlog, TopicBacklog } from '../db/queries/backlog';
import type { Infrastructure } from '../infrastructure';
import { withTimeLimit } from '../async/time-limit';
import { type Family, gauge, labelled } from './family';

const READ_WITHIN_MS = 3 * SECOND;
const RECENT_MS = 15 * MINUTE;

/** The only label values, whatever else a newer or older version has left in the tables. */
export interface JobNames {
  topics: string[];
  scheduled: { name: string; everyMs: number }[];
}

function describe(backlog: Backlog, { topics, scheduled }: JobNames, now: number): Family[] {
  const age = (since?: Date | null) => (since ? Math.max(0, now - since.getTime()) / SECOND : 0);
  const eventsOf = (name: string) => backlog.outbox.find(({ topic }) => topic === name);
  const byTopic = (read: (events?: TopicBacklog) => number | undefined) =>
    labelled(
      'topic',
      topics.map((topic) => [topic, read(eventsOf(topic)) ?? 0]),
    );
  const byJob = (read: (job: JobNames['scheduled'][number]) => number | boolean) =>
    labelled(
      'name',
      scheduled.map((job) => [job.name, read(job)]),
    );
  const finishedAt = (job: string) =>
    backlog.leases.find(({ name }) => name === job)?.finishedAt?.getTime() ?? 0;

  const waiting = byTopic((events) => events?.waiting);
  const failing = byTopic((events) => events?.failing);
  const lag = byTopic((events) => age(events?.firstDueAt));
  const dead = byTopic((events) => events?.dead);
  const unscanned = age(eventsOf('paste.created')?.firstCreatedAt);
  const finished = byJob(({ name }) => finishedAt(name) / SECOND);
  const intervals = byJob(({ everyMs }) => everyMs / SECOND);
  const halted = byJob(({ name }) => backlog.haltedJobs.includes(name));
  const { firstErasableAt, erased, failedPurges, orphans } = backlog;

  return [
    gauge('outbox_events', 'Events waiting for their job to run.', waiting),
    gauge('outbox_failing_events', 'Events that have failed and will be tried again.', failing),
    gauge('outbox_lag_seconds', 'How long the most overdue event has been due.', lag),
    gauge('dead_letters', 'Events that have used up their attempts.', dead),
    gauge('oldest_unscanned_seconds', 'Age of the oldest paste that awaits its scan.', unscanned),
    gauge(
      'oldest_unswept_seconds',
      'How long the most overdue erasure has been due.',
      age(firstErasableAt),
    ),
    gauge('recently_erased_pastes', 'Pastes erased in the last 15 minutes.', erased),
    gauge(
      'recently_failed_purges',
      'Purges that first failed in the last 15 minutes.',
      failedPurges,
    ),
    gauge(
      'orphans',
      'Stored bodies that belong to no paste, and will be erased after the grace period.',
      orphans,
    ),
    gauge('job_finished_timestamp_seconds', 'When a scheduled job last finished, or 0.', finished),
    gauge('job_interval_seconds', 'How often a scheduled job is meant to run.', intervals),
    gauge('job_halted', '1 if a safety check stopped the last run of a scheduled job.', halted),
  ];
}

/** A reading that fails or is late leaves its metrics out, since old figures would reassure. */
export function databaseMetrics(
  services: Infrastructure,
  jobs: JobNames,
  readMore: () => Promise<Family[]>,
): () => Promise<Family[]> {
  const { config, db, log } = services;
  let reading: Promise<Family[]> | null = null;

  async function read(): Promise<Family[]> {
    // A standby that has stalled would report a backlog that the primary has long since cleared.
    if (config.readOnly) {
      const lag = await db.standbyLagSeconds();
      return [gauge('standby_lag_seconds', 'How far DATABASE_URL is behind its primary.', lag)];
    }
    const now = services.now();
    const backlog = await db.readBacklog(new Date(now - RECENT_MS));
    return [...describe(backlog, jobs, now), ...(await readMore())];
  }

  return async () => {
    // Scrapes share a reading, so that they do not pile up on a database that hangs.
    const shared = (reading ??= read().finally(() => (reading = null)));
    const families = await withTimeLimit(READ_WITHIN_MS, [], () => shared).catch(
      (error: unknown) => {
        log.warn({ error }, 'The database could not be read for the metrics');
        return [];
      },
    );
    const up = gauge('database_up', '1 if the database answered this scrape.', families.length > 0);
    return [up, ...families];
  };
}
