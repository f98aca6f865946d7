import { requireReady } from '@/lib/health/probes';
import { PastewellError } from '@/lib/shared/errors';
import { TEXT } from '../protocol';
import { plainText, UNCACHED } from '../responses';
import { group, route } from '../route';

const PROMETHEUS_TEXT = 'text/plain; version=0.0.4; charset=utf-8';

export const monitoringRoutes = group(
  { label: 'monitor', protocol: TEXT, limit: 'none', mounts: 'all' },

  route({ method: 'GET', path: '/healthz', caller: 'unchecked', handle: () => plainText('ok') }),

  route({
    method: 'GET',
    path: '/readyz',
    caller: 'unchecked',
    async handle({ services }) {
      if (services.shutdown.signal.aborted)
        throw new PastewellError('unavailable', 'The server is shutting down.');
      await requireReady(services);
      return plainText('ready');
    },
  }),

  route({
    method: 'GET',
    path: '/metrics',
    caller: 'monitor or admin',
    async handle({ services: { scrapeMetrics } }) {
      if (!scrapeMetrics) throw new Error('Monitoring has not started.');
      const headers = { ...UNCACHED, 'Content-Type': PROMETHEUS_TEXT };
      return new Response(await scrapeMetrics(), { headers });
    },
  }),
);
