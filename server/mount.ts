import type { IncomingMessage, RequestListener } from 'node:http';
import { getRequestListener, type HttpBindings } from '@hono/node-server';
import { CLIENT_HEADER } from '@/lib/http/client-header';
import { REQUEST_ID_HEADER } from '@/lib/http/request-id';
import { respond } from '@/lib/http/respond';
import type { RequestLine } from '@/lib/http/route';
import type { Match, Router } from '@/lib/http/router';

export function requestLine({ method = '', url = '', headers }: IncomingMessage): RequestLine {
  const query = url.indexOf('?');
  const path = query < 0 ? url : url.slice(0, query);
  return { method, path, userAgent: headers['user-agent'], accept: headers.accept };
}

/** A target that is not a URL is read as a path that names nothing. */
export function urlOf({ url = '' }: IncomingMessage): URL {
  const origin = 'http://localhost';
  return URL.parse(url.startsWith('/') ? origin + url : url) ?? new URL('/-/-', origin);
}

/** Answers what the router finds, and passes on the rest. */
export function mount(findRoute: Router, otherwise: RequestListener): RequestListener {
  const matches = new WeakMap<object, Match>();
  const answer = getRequestListener(
    (request, bindings) => {
      const { incoming, outgoing } = bindings as HttpBindings;
      return respond(matches.get(incoming) as Match, request, {
        client: { address: String(incoming.headers[CLIENT_HEADER]) },
        requestId: String(incoming.headers[REQUEST_ID_HEADER]),
        canSendGzip: true,
        incoming,
        outgoing,
      });
    },
    {
      // Its own clean-up hangs up on a refused upload too soon for a slow client to read why.
      autoCleanupIncoming: false,
      // Load balancers' health checks often send no Host.
      hostname: 'localhost',
    },
  );

  return (request, response) => {
    const match = findRoute(requestLine(request));
    if (!match) return otherwise(request, response);
    matches.set(request, match);
    void answer(request, response);
  };
}
