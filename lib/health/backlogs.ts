// Work that is behind. The limits are those of deploy/monitoring/alerts.yml.
import type { Backlog } from '@/lib/infra/db/queries/backlog';
import { EVENT_JOBS, SCHEDULED_JOBS, type ScheduledJob } from '@/lib/jobs/catalog';
import type { Finding, JobBacklog } from '@/lib/shared/api/health-types';
import { countOf } from '@/lib/shared/units/count';
import { HOUR, MINUTE } from '@/lib/shared/units/duration';
import { describeFromNow } from '@/lib/shared/units/from-now';
import { critical, findingsOf, warning } from './finding';
import type { HealthServices } from './services';

const SCANS_BEHIND_MS = 10 * MINUTE;
const EVENTS_LATE_MS = 5 * MINUTE;
const CHECK_WORKERS = 'Check that an instance with ROLE=all or ROLE=worker is up';

/** Only this release's topics, whatever a newer or older one has left in the table. */
export function jobBacklogs({ outbox }: Backlog, now: number): JobBacklog[] {
  return Object.keys(EVENT_JOBS).flatMap((topic) => {
    const events = outbox.find((found) => found.topic === topic);
    if (!events) return [];
    const { waiting, failing, dead, firstDueAt } = events;
    const dueSince = firstDueAt && firstDueAt.getTime() <= now ? firstDueAt.toISOString() : null;
    return { topic, waiting, failing, dead, dueSince };
  });
}

export function backlogFindings(services: HealthServices, backlog: Backlog): Finding[] {
  const { config, health } = services;
  const now = services.now();
  const ageOf = (since?: Date | null) => now - (since?.getTime() ?? now);
  const jobs = jobBacklogs(backlog, now);
  const advice = config.postgres
    ? `${CHECK_WORKERS}, and look for "Job failed" in its log.`
    : 'Look for "Job failed" in the log, and check that the server is not overloaded.';

  function isOverdue({ name, everyMs }: ScheduledJob): boolean {
    const finishedAt = backlog.leases.find((lease) => lease.name === name)?.finishedAt;
    return ageOf(finishedAt ?? new Date(health.startedAt)) > 2 * everyMs(config) + HOUR;
  }

  const unscannedMs = ageOf(
    backlog.outbox.find(({ topic }) => topic === 'paste.created')?.firstCreatedAt,
  );
  const unerasedMs = ageOf(backlog.firstErasableAt);
  const late = jobs
    .filter(({ dueSince }) => dueSince && now - Date.parse(dueSince) > EVENTS_LATE_MS)
    .map(({ topic }) => topic);
  const unlogged = jobs.find(({ topic }) => topic === 'audit.recorded')?.failing ?? 0;
  const overdue = SCHEDULED_JOBS.filter(isOverdue).map(({ name }) => name);
  const halted = SCHEDULED_JOBS.filter(({ name }) => backlog.haltedJobs.includes(name));

  return findingsOf({
    'scans.behind':
      unscannedMs > SCANS_BEHIND_MS &&
      critical(
        `A paste from ${describeFromNow(-unscannedMs)} has not been scanned, so new anonymous pastes are held. ${advice}`,
      ),
    'erasure.behind':
      unerasedMs > HOUR + config.sweepIntervalMs &&
      warning(
        `A paste that was due to be erased ${describeFromNow(-unerasedMs)} is still stored, though nobody can read it. Check that the sweep job runs, and that the body store allows deletes.`,
      ),
    'audit.unlogged':
      unlogged > 0 &&
      warning(
        `${countOf(unlogged, 'audit entry', 'audit entries')} could not be written to the log, which may be losing other lines too. Check whatever takes the server's standard output. If that has exited, restart the server.`,
      ),
    'jobs.late':
      late.length > 0 &&
      warning(`These jobs are over 5 minutes late: ${late.join(', ')}. ${advice}`),
    'jobs.overdue':
      overdue.length > 0 &&
      warning(`These scheduled jobs have stopped finishing: ${overdue.join(', ')}. ${advice}`),
    ...Object.fromEntries(
      halted.map(({ name }) => [
        `jobs.halted.${name}`,
        warning(
          `A safety check stopped the ${name} job, as happens when a database was lost or rewound. Read why in the log line "Job finished" before you confirm the job.`,
        ),
      ]),
    ),
    ...Object.fromEntries(
      jobs.map(({ topic, dead }) => [
        `jobs.dead.${topic}`,
        dead > 0 &&
          warning(
            `${countOf(dead, `${topic} job`)} failed every attempt. Fix the cause, and retry under "Failed jobs" in the admin overview.`,
          ),
      ]),
    ),
  });
}
