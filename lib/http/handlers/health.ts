import { readHealth } from '@/lib/health/read-health';
import { health } from '@/lib/shared/api/health-types';
import { forwardedOf } from '../forwarded-header';
import { group, operation } from '../route';

export const healthRoutes = group(
  { section: 'Administration', label: 'admin' },

  operation({
    id: 'getHealth',
    method: 'GET',
    path: '/api/v1/admin/health',
    summary: "Get the site's health, as this instance sees it",
    caller: 'admin',
    reply: health,
    handle({ services, request }) {
      const forwarded = forwardedOf(request.headers);
      if (forwarded) services.health.proxies.note(forwarded, { byAdmin: true });
      return readHealth(services);
    },
  }),
);
