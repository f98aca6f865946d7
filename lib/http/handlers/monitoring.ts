import { withTimeLimit } from '@/lib/infra/async/time-limit';
import { SECOND } from '@/lib/shared/units/duration';
import { PastewellError } from '@/lib/shared/errors';
import { TEXT } from '../protocol';
import { plainText, UNCACHED } from '../responses';
import { group, route } from '../route';

const READY_WITHIN_MS = 3 * SECOND;
const PROMETHEUS_TEXT = 'text/plain; version=0.0.4; charset=utf-8';

export const monitoringRoutes = group(
  { label: 'monitor', protocol: TEXT, limit: 'none', mounts: 'all' },

  route({ method: 'GET', path: '/healthz', caller: 'unchecked', handle: () => plainText('ok') }),

  // Both stores answer. A full disk is still ready, since reads and deletes go on.
  route({
    method: 'GET',
    path: '/readyz',
    caller: 'unchecked',
    async handle({ services: { db, blobs, shutdown } }) {
      if (shutdown.signal.aborted)
        throw new PastewellError('unavailable', 'The server is shutting down.');
      const [, store] = await withTimeLimit(READY_WITHIN_MS, [], () =>
        Promise.all([db.installationId(), blobs.readInstallationId()]),
      );
      if (store === null) throw new Error('The body store has no installation id. Is it mounted?');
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
