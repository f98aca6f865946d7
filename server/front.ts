// Next costs milliseconds a request, so the route table is answered here, ahead of it.
import type { RequestListener } from 'node:http';
import { UNCACHED } from '@/lib/http/responses';
import { findRoute } from '@/lib/http/table';
import type { Services } from '@/lib/services';
import { createAssets, wantsGzippedAsset } from './assets';
import { mount } from './mount';
import { answerFromCache } from './quick-reads';
import type { Reception } from './reception';

/** A Web Request cannot have this method, so no handler can be asked. */
const refuseTrace: RequestListener = (_request, response) => {
  response.writeHead(405, { ...UNCACHED, Allow: 'GET, HEAD' }).end();
};

/** `pages` gets whatever is neither a route nor one of the build's scripts. */
export function createFront(
  services: Services,
  reception: Reception,
  pages: RequestListener,
): RequestListener {
  const assets = createAssets(pages);
  const routes = mount(findRoute, (request, response) => {
    const isAsset = !services.config.development && wantsGzippedAsset(request);
    (isAsset ? assets : pages)(request, response);
  });

  return (request, response) => {
    if (answerFromCache(services, reception, request, response)) return;
    reception.receive(request, response);
    (request.method === 'TRACE' ? refuseTrace : routes)(request, response);
  };
}
