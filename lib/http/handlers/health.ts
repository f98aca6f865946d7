import { readHealth } from '@/lib/health/read-health';
import { health } from '@/lib/shared/api/health-types';
import { forwardedOf } from '../forwarded-header';
import { paragraphs } from '../openapi/prose';
import { group, operation } from '../route';

export const healthRoutes = group(
  { section: 'Administration', label: 'admin' },

  operation({
    id: 'getHealth',
    method: 'GET',
    path: '/api/v1/admin/health',
    summary: "Get the site's health",
    description: paragraphs(
      'Returns what the admin overview shows, as the instance that answers sees it. The status is 200 even when something is wrong, so read `findings`. It waits at most 3 seconds for any service.',
      'The database, body storage, Redis and clamd are each sent a small request. The CDN, mail, webhooks and other scanners are judged by their jobs, so one that is idle shows no fault. While the database is down, only `ADMIN_TOKEN` can make this call.',
    ),
    caller: 'admin',
    reply: health,
    handle({ services, request }) {
      const forwarded = forwardedOf(request.headers);
      if (forwarded) services.health.proxies.note(forwarded, { byAdmin: true });
      return readHealth(services);
    },
  }),
);
