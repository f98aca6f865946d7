// A Web Request does not say who sent it, and Next takes any X-Forwarded-For at its word. So each
// request is given its sender and an id before a handler sees it, and is reported when it ends.
import { randomUUID } from 'node:crypto';
import { subscribe } from 'node:diagnostics_channel';
import type { IncomingMessage, OutgoingHttpHeaders, ServerResponse } from 'node:http';
import { CLIENT_HEADER } from '@/lib/http/client-header';
import { REQUEST_ID_HEADER } from '@/lib/http/request-id';
import type { Services } from '@/lib/services';
import { clientAddresses } from './client-address';
import { requestLine } from './mount';
import { normaliseTarget } from './odd-requests';
import { Pace } from './pace';
import type { EndedRequest } from './request-log';
import { routeLabel } from './route-label';

const WELL_FORMED_ID = /^[\w-]{8,64}$/;
/** As nginx has it: the client left before there was a reply. */
const CLIENT_LEFT = 499;

/** A reply that a cache may keep goes to other visitors too, so it names no request. */
function addIdUnlessCacheable(response: ServerResponse, head: unknown[], id: string): void {
  const last = head[head.length - 1];
  const given = typeof last === 'object' && !Array.isArray(last) && (last as OutgoingHttpHeaders);
  const policy =
    (given && (given['Cache-Control'] ?? given['cache-control'])) ||
    response.getHeader('cache-control');
  if (policy && !String(policy).includes('no-store')) return;
  // After one setHeader, Node takes its slow way with all the rest.
  if (given) head[head.length - 1] = Object.assign({ 'X-Request-Id': id }, given);
  else response.setHeader('X-Request-Id', id);
}

export type Reception = ReturnType<typeof createReception>;

/** A cacheable reply has no id and is not logged, so `report` is all that it needs. */
export function createReception(services: Services, report: (request: EndedRequest) => void) {
  const { addressOf, peerOf } = clientAddresses(services);

  function idOf({ headers, socket }: IncomingMessage): string {
    const given = headers[REQUEST_ID_HEADER];
    const isWellFormed = typeof given === 'string' && WELL_FORMED_ID.test(given);
    return isWellFormed && peerOf(socket).trusted ? given : randomUUID();
  }

  function receive(request: IncomingMessage, response: ServerResponse) {
    const startedAt = performance.now();
    const { method = '', headers } = request;
    normaliseTarget(request);
    // Next answers 500 if it cannot parse this. No page of ours navigates with Next's router.
    if (!services.config.development) delete headers['next-router-state-tree'];
    headers[CLIENT_HEADER] = addressOf(request);
    const requestId = (headers[REQUEST_ID_HEADER] = idOf(request));
    const route = routeLabel(requestLine(request));
    const ended = { requestId, method, route, status: CLIENT_LEFT, ms: 0 };

    // Node tells of no moment between the last header being chosen and the first being sent.
    const { writeHead } = response;
    response.writeHead = (...head: [number, ...unknown[]]) => {
      ended.status = head[0];
      ended.ms = performance.now() - startedAt;
      addIdUnlessCacheable(response, head, requestId);
      return Reflect.apply(writeHead, response, head) as ServerResponse;
    };
    response.on('close', () => {
      if (!response.headersSent) ended.ms = performance.now() - startedAt;
      report(ended);
    });
  }

  return { addressOf, peerOf, pace: new Pace(services.config), receive, report };
}

/** Under `next start` the server is Next's own, and Node's channel is the only way to come first. */
export function receiveAllRequests({ receive }: Reception): void {
  subscribe('http.server.request.start', (message) => {
    const { request, response } = message as { request: IncomingMessage; response: ServerResponse };
    receive(request, response);
  });
}
