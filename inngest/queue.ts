import { Inngest } from 'inngest';
import { serve } from 'inngest/edge';
import type { InngestConfig } from '@/lib/infra/config/stack-config';
import { repeat } from '@/lib/infra/async/repeat';
import { EVENT_JOBS, SCHEDULED_JOBS } from '@/lib/jobs/catalog';
import type { JobQueue, JobServices } from '@/lib/jobs/services';
import { TopicRunner } from '@/lib/jobs/topic-runner';
import { MINUTE, SECOND } from '@/lib/shared/units/duration';
import { cronFunction } from './cron-function';
import { eventFunction, eventName, IDS_PER_EVENT } from './event-function';

const SERVE_PATH = '/api/inngest';
const CALL_TIMEOUT_MS = 10 * SECOND;
/** Inngest may have lost its records, and it ignores a registration that changes nothing. */
const REGISTER_EVERY_MS = 10 * MINUTE;

export function connectInngest(services: JobServices, settings: InngestConfig) {
  const { config, log, shutdown } = services;
  const { eventKey, signingKey, baseUrl, serveOrigin = config.siteUrl } = settings;
  const client = new Inngest({
    id: 'pastewell',
    eventKey,
    signingKey,
    baseUrl,
    // INNGEST_DEV turns off the checking of signatures, so it counts only under `npm run dev`.
    isDev: config.development ? undefined : false,
    checkpointing: false,
    // It would log every refused signature and failed run. The failures are logged by the jobs.
    logger: log.child({}, { level: config.logLevel === 'debug' ? 'debug' : 'silent' }),
    fetch: (input, init) => fetch(input, { ...init, signal: AbortSignal.timeout(CALL_TIMEOUT_MS) }),
  });
  const functions = [
    ...Object.entries(EVENT_JOBS).map(([topic, job]) =>
      eventFunction(client, services, new TopicRunner(services, topic, job)),
    ),
    ...SCHEDULED_JOBS.map((job) => cronFunction(client, services, job)),
  ];
  const options = { client, functions, serveOrigin, servePath: SERVE_PATH };

  const queue: JobQueue = {
    serve: serve({ ...options, enableUnauthedSync: false }),
    async send(topic, ids) {
      const events = Array.from({ length: Math.ceil(ids.length / IDS_PER_EVENT) }, (_, at) => ({
        name: eventName(topic),
        data: { ids: ids.slice(at * IDS_PER_EVENT, (at + 1) * IDS_PER_EVENT) },
      }));
      await client.send(events);
    },
  };

  // The SDK registers only when sent a PUT. The handler that takes an unsigned one is never mounted.
  const registrar = serve({ ...options, enableUnauthedSync: true });
  async function register(): Promise<number> {
    const init = { method: 'PUT', headers: { Host: new URL(serveOrigin).host } };
    const reply = await registrar(new Request(serveOrigin + SERVE_PATH, init));
    if (!reply.ok) throw new Error(`Inngest did not take the functions: ${await reply.text()}`);
    return REGISTER_EVERY_MS;
  }
  const loop = { name: 'register', log, signal: shutdown.signal, longestBackoffMs: 10 * SECOND };
  return { queue, functions, keepRegistered: () => repeat(loop, register) };
}
