import { recordMetrics } from '@/lib/health/records';
import { ROUTE_LABELS } from '@/lib/http/labels';
import { databaseMetrics } from '@/lib/infra/metrics/database-metrics';
import { instanceMetrics } from '@/lib/infra/metrics/instance-metrics';
import { RequestCounts } from '@/lib/infra/metrics/request-counts';
import { countS3Attempts } from '@/lib/infra/metrics/s3-attempts';
import type { Services } from '@/lib/services';
import { EVENT_JOBS, SCHEDULED_JOBS } from '@/lib/jobs/catalog';
import { noticingProxies } from './notice-proxies';
import { createReception } from './reception';
import { requestLog } from './request-log';

/** Loaded at the first scrape, so that a server which nobody watches never samples itself. */
async function loadExposition() {
  return (await import('@/lib/infra/metrics/exposition')).createExposition();
}

/** The reception that counts and logs requests, and what answers a scrape. */
export function startMonitoring(services: Services) {
  const { config, log } = services;
  const requests = new RequestCounts(ROUTE_LABELS);
  const logRequest = requestLog(log);
  const reception = createReception(services, (request) => {
    requests.add(request.route, request.status, request.ms);
    logRequest(request);
  });

  const s3Attempts = countS3Attempts();
  const jobs = {
    topics: Object.keys(EVENT_JOBS),
    scheduled: SCHEDULED_JOBS.map((job) => ({ name: job.name, everyMs: job.everyMs(config) })),
  };
  const readDatabase = databaseMetrics(services, jobs, () => recordMetrics(services));
  let exposition: ReturnType<typeof loadExposition> | undefined;

  async function scrape(): Promise<string> {
    const write = await (exposition ??= loadExposition());
    const shared = await readDatabase();
    return write([...requests.families(), ...instanceMetrics(services, s3Attempts), ...shared]);
  }
  return { reception: noticingProxies(services, reception), scrape };
}
