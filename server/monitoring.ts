import { databaseMetrics } from '@/lib/infra/metrics/database-metrics';
import { instanceMetrics } from '@/lib/infra/metrics/instance-metrics';
import { RequestCounts } from '@/lib/infra/metrics/request-counts';
import { countS3Attempts } from '@/lib/infra/metrics/s3-attempts';
import type { Services } from '@/lib/infra/services';
import { EVENT_JOBS, SCHEDULED_JOBS } from '@/lib/jobs/catalog';
import { requestLog } from './request-log';
import { ROUTE_LABELS } from './route-label';
import { watchRequests } from './watch-requests';

/** Loaded at the first scrape, so that a server which nobody watches never samples itself. */
async function loadExposition() {
  return (await import('@/lib/infra/metrics/exposition')).createExposition();
}

/** Starts counting and logging requests, and returns what answers a scrape. */
export function startMonitoring(services: Services): () => Promise<string> {
  const { config, log } = services;
  const requests = new RequestCounts(ROUTE_LABELS);
  const logRequest = requestLog(log);
  watchRequests(config, (request) => {
    requests.add(request.route, request.status, request.ms);
    logRequest(request);
  });

  const s3Attempts = countS3Attempts();
  const readDatabase = databaseMetrics(services, {
    topics: Object.keys(EVENT_JOBS),
    scheduled: SCHEDULED_JOBS.map((job) => ({ name: job.name, everyMs: job.everyMs(config) })),
  });
  let exposition: ReturnType<typeof loadExposition> | undefined;

  return async () => {
    const write = await (exposition ??= loadExposition());
    const shared = await readDatabase();
    return write([...requests.families(), ...instanceMetrics(services, s3Attempts), ...shared]);
  };
}
