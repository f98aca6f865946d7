// Next costs milliseconds a request, so the route table is answered here, ahead of it.
import type { RequestListener } from 'node:http';
import { UNCACHED } from '@/lib/http/responses';
import { findRoute } from '@/lib/http/table';
import type { Services } from '@/lib/services';
import { withAssets } from './assets';
import { mount } from './mount';
import { type Next, nextGate } from './next-gate';
import { withShellPages } from './pages/listener';
import { answerFromCache } from './quick-reads';
import type { Reception } from './reception';

/** A Web Request cannot have this method, so no handler can be asked. */
const refuseTrace: RequestListener = (_request, response) => {
  response.writeHead(405, { ...UNCACHED, Allow: 'GET, HEAD' }).end();
};

/** A request goes to the first that takes it: the cache, the table, the build's files, a shell, Next. */
export async function createFront(
  services: Services,
  reception: Reception,
  next: Next,
): Promise<RequestListener> {
  const { config } = services;
  const pages = await withShellPages(services, nextGate(services, next));
  const routes = mount(findRoute, config.development ? pages : await withAssets(pages));
  const answer = reception.pace.before((request, response) =>
    (request.method === 'TRACE' ? refuseTrace : routes)(request, response),
  );

  return (request, response) => {
    if (answerFromCache(services, reception, request, response)) return;
    reception.receive(request, response);
    answer(request, response);
  };
}
