// Next costs milliseconds even to refuse a request, and takes on any number of them at once.
import type { IncomingMessage, RequestListener, ServerResponse } from 'node:http';
import { CLIENT_HEADER } from '@/lib/http/client-header';
import { asksForShell } from '@/lib/http/page-gate';
import { admitPage, pageRefusal } from '@/lib/http/page-refusal';
import type { Services } from '@/lib/services';
import { SECOND } from '@/lib/shared/units/duration';
import { urlOf } from './mount';

/** A visitor who leaves does not stop a render, but Next may then never say that it has ended. */
const RENDER_AFTER_CLOSE_MS = 2 * SECOND;

export type Next = (request: IncomingMessage, response: ServerResponse) => Promise<void>;

/**
 * Next answers a path that ends in `.rsc` with React's data for the path without it, though a
 * username can end so. With a slash after it, it is a path like any other.
 */
function keepSuffix(request: IncomingMessage, { pathname, search }: URL): void {
  if (pathname.endsWith('.rsc')) request.url = `${pathname}/${search}`;
}

/** Passes on to Next only a request for a page, within its sender's limits. */
export function nextGate(services: Services, next: Next): RequestListener {
  const { config, budgets } = services;
  services.hasNextGate = true;

  function render(request: IncomingMessage, response: ServerResponse) {
    if (request.socket.destroyed) return;
    return new Promise((ended) => {
      response.once('close', () => setTimeout(ended, RENDER_AFTER_CLOSE_MS).unref());
      next(request, response).then(ended, ended);
    });
  }

  return async (request, response) => {
    const url = urlOf(request);
    // Next's development server has addresses of its own.
    if (config.development && (url.pathname.startsWith('/_') || asksForShell(config, url)))
      return void next(request, response);

    const address = String(request.headers[CLIENT_HEADER]);
    try {
      admitPage(services, { address }, request.method ?? '', url);
      keepSuffix(request, url);
      await budgets.renders.inTurn(address, () => render(request, response));
    } catch (error) {
      const { status, headers, text } = pageRefusal(services, error);
      response.writeHead(status, headers).end(text);
    }
  };
}
