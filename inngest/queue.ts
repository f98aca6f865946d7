import { serve } from 'inngest/edge';
import type { InngestConfig } from '@/lib/infra/config/stack-config';
import { repeat } from '@/lib/infra/async/repeat';
import { EVENT_JOBS } from '@/lib/jobs/catalog';
import { OutboxRelay } from '@/lib/jobs/outbox-relay';
import { QueueWatch } from '@/lib/jobs/queue-watch';
import type { JobQueue, JobServices } from '@/lib/jobs/services';
import { MINUTE, SECOND } from '@/lib/shared/units/duration';
import { Calls } from './calls';
import { createClient, sendEvent } from './client';
import { cronFunction } from './cron-function';
import { eventFunction, eventName } from './event-function';

const SERVE_PATH = '/api/inngest';
/** Inngest may have lost its records, and it ignores a registration that changes nothing. */
const REGISTER_EVERY_MS = 10 * MINUTE;

export function connectInngest(
  services: JobServices,
  settings: InngestConfig,
  calls = new Calls(),
) {
  const { config, log, shutdown } = services;
  const { serveOrigin = config.siteUrl } = settings;
  const client = createClient(services, settings);
  const [relay, watch] = [new OutboxRelay(services), new QueueWatch(services)];
  const queued = Object.entries(EVENT_JOBS).filter(([, { local }]) => !local);
  const functions = [
    ...queued.map((job) => eventFunction(client, { relay, watch, calls }, job)),
    cronFunction(client, { watch, calls }, services),
  ];
  const options = { client, functions, serveOrigin, servePath: SERVE_PATH };

  const queue: JobQueue = {
    serve: serve({ ...options, enableUnauthedSync: false }),
    ask: (topic, id) => sendEvent(client, { name: eventName(topic), id }),
    relay,
    watch,
    idle: () => calls.idle(),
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
