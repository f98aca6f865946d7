// Next costs milliseconds a request, so the route table is answered here, ahead of it.
import type { RequestListener } from 'node:http';
import { findRoute } from '@/lib/http/table';
import type { Services } from '@/lib/services';
import { withAssets } from './assets';
import { mount } from './mount';
import { type Next, nextGate } from './next-gate';
import { refusingOddRequests } from './odd-requests';
import { withShellPages } from './pages/listener';
import { answerFromCache } from './quick-reads';
import type { Reception } from './reception';

/** A request goes to the first that takes it: the cache, the table, the build's files, a shell, Next. */
export async function createFront(
  services: Services,
  reception: Reception,
  next: Next,
): Promise<RequestListener> {
  const pages = await withShellPages(services, nextGate(services, next));
  const routes = mount(findRoute, await withAssets(pages));
  const answer = reception.pace.before(refusingOddRequests(routes));

  return (request, response) => {
    if (answerFromCache(services, reception, request, response)) return;
    reception.receive(request, response);
    answer(request, response);
  };
}
