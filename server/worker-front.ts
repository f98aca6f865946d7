// An instance with ROLE=worker has no use for Next, and never loads it.
import type { RequestListener } from 'node:http';
import { healthRoute, readyRoute } from '@/lib/http/handlers/health';
import { inngestRoute } from '@/lib/http/handlers/inngest';
import { metricsRoute } from '@/lib/http/handlers/metrics';
import { UNCACHED } from '@/lib/http/responses';
import { mount } from './front';
import type { Reception } from './reception';

const ROUTES = {
  '/healthz': healthRoute,
  '/readyz': readyRoute,
  '/metrics': metricsRoute,
  '/api/inngest': inngestRoute,
};

export function createWorkerFront(reception: Reception): RequestListener {
  const mounted = new Map(Object.entries(ROUTES).map(([path, route]) => [path, mount(route)]));
  return (request, response) => {
    reception.receive(request, response);
    const listener = request.method !== 'TRACE' && mounted.get(request.url?.split('?')[0] ?? '');
    if (listener) return listener(request, response);
    response
      .writeHead(503, { ...UNCACHED, 'Content-Type': 'text/plain', 'Retry-After': '5' })
      .end('This instance only runs jobs. Send visitors to one with ROLE=web or all.\n');
  };
}
