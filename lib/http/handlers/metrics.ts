import { requireRole } from '@/lib/callers/caller';
import { sameSecret } from '@/lib/infra/digest';
import { authenticate } from '../authenticate';
import { UNCACHED } from '../responses';
import { type Context, route } from '../route';

const PROMETHEUS_TEXT = 'text/plain; version=0.0.4; charset=utf-8';

/** Needs no database, which may be the very thing that is down. */
function holdsMetricsToken({ services: { config }, request }: Context): boolean {
  const given = /^Bearer +(.+)$/i.exec(request.headers.get('authorization') ?? '')?.[1] ?? '';
  return config.metricsToken !== null && sameSecret(given, config.metricsToken);
}

/** `/metrics` */
export const metricsRoute = route(
  'text',
  {
    async GET(context) {
      if (!holdsMetricsToken(context)) requireRole(await authenticate(context), 'admin');
      const { scrapeMetrics } = context.services;
      if (!scrapeMetrics) throw new Error('Monitoring has not started.');
      const headers = { ...UNCACHED, 'Content-Type': PROMETHEUS_TEXT };
      return new Response(await scrapeMetrics(), { headers });
    },
  },
  { unlimited: true },
);
