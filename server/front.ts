// Next costs milliseconds a request. The busy routes are answered here first, by the same handlers.
import type { IncomingMessage, RequestListener } from 'node:http';
import { getRequestListener } from '@hono/node-server';
import { CLIENT_HEADER } from '@/lib/http/client-header';
import { clientFileRoute } from '@/lib/http/doors/client-file';
import { curlRoute } from '@/lib/http/doors/curl';
import { documentsRoute } from '@/lib/http/doors/hastebin';
import { apiPostRoute } from '@/lib/http/doors/pastebin/routes';
import { healthRoute, readyRoute } from '@/lib/http/handlers/health';
import { metricsRoute } from '@/lib/http/handlers/metrics';
import { pasteRoute, pastesRoute, rawLinkRoute, revealRoute } from '@/lib/http/handlers/pastes';
import { rawRoute, signedRoute, terminalRoute } from '@/lib/http/handlers/raw';
import { uploadBytesRoute } from '@/lib/http/handlers/uploads';
import { hostRole, isTerminalClient } from '@/lib/http/hosts';
import { REQUEST_ID_HEADER } from '@/lib/http/request-id';
import { UNCACHED } from '@/lib/http/responses';
import type { Method, Route } from '@/lib/http/route';
import { installedFile } from '@/lib/infra/installed-file';
import type { Services } from '@/lib/services';
import { parsePastePath } from '@/lib/shared/paste-id';
import { createAssets, wantsGzippedAsset } from './assets';
import { answerFromCache } from './quick-reads';
import type { Reception } from './reception';

export function mount(route: Route): RequestListener {
  return getRequestListener(
    (request, { incoming, outgoing }) =>
      (route[request.method as Method] ?? route.OPTIONS)(request, {
        clientAddress: String(incoming.headers[CLIENT_HEADER]),
        requestId: String(incoming.headers[REQUEST_ID_HEADER]),
        canSendGzip: true,
        incoming,
        outgoing,
      }),
    {
      // Its own clean-up hangs up on a refused upload too soon for a slow client to read why.
      autoCleanupIncoming: false,
      // Load balancers' health checks often send no Host.
      hostname: 'localhost',
    },
  );
}

/** A Web Request cannot have this method, so no handler can be asked. */
const refuseTrace: RequestListener = (_request, response) => {
  response.writeHead(405, { ...UNCACHED, Allow: 'GET, HEAD' }).end();
};

const ROUTES: [RegExp, Route][] = [
  [/^\/raw\//, rawRoute],
  [/^\/api\/v1\/pastes\/?$/, pastesRoute],
  [/^\/api\/v1\/pastes\/\w+\/?$/, pasteRoute],
  [/^\/api\/v1\/pastes\/\w+\/reveal\/?$/, revealRoute],
  [/^\/api\/v1\/pastes\/\w+\/raw-link\/?$/, rawLinkRoute],
  [/^\/api\/v1\/uploads\/\w+\/bytes$/, uploadBytesRoute],
  [/^\/documents\/?$/, documentsRoute],
  [/^\/api\/api_post\.php$/, apiPostRoute],
  [/^\/pastewell\.js$/, clientFileRoute(installedFile('dist/client.js'))],
  [/^\/signed\//, signedRoute],
  [/^\/healthz$/, healthRoute],
  [/^\/readyz$/, readyRoute],
  [/^\/metrics$/, metricsRoute],
];

/** Next cannot have this door: `/` is a page, and `curl -T` puts a file's name where an id would be. */
function isForCurlDoor({ method, headers }: IncomingMessage, pathname: string): boolean {
  if (method === 'PUT') return pathname.lastIndexOf('/') === 0;
  if (pathname !== '/') return false;
  return (method !== 'GET' && method !== 'HEAD') || isTerminalClient(headers['user-agent']);
}

export function createFront(
  services: Services,
  reception: Reception,
  next: RequestListener,
): RequestListener {
  const { config } = services;
  const mounted = ROUTES.map(([path, route]) => ({ path, listener: mount(route) }));
  const terminal = mount(terminalRoute);
  const curl = mount(curlRoute);
  const assets = createAssets(next);

  function listenerFor(request: IncomingMessage): RequestListener {
    const { url = '/', method, headers } = request;
    if (method === 'TRACE') return refuseTrace;
    const [pathname = '/'] = url.split('?', 1);
    if (isForCurlDoor(request, pathname)) return curl;
    const found = mounted.find(({ path }) => path.test(pathname));
    if (found) return found.listener;
    if (!config.development && wantsGzippedAsset(request)) return assets;

    const isRead = method === 'GET' || method === 'HEAD';
    const isPaste =
      isRead && parsePastePath(pathname) && hostRole(config, headers.host) !== 'content';
    return isPaste && isTerminalClient(headers['user-agent']) ? terminal : next;
  }

  return (request, response) => {
    if (answerFromCache(services, reception, request, response)) return;
    reception.receive(request, response);
    listenerFor(request)(request, response);
  };
}
