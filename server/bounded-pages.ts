import type { RequestListener } from 'node:http';
import { UNCACHED } from '@/lib/http/responses';

/** At some milliseconds each, more than this would wait longer than a visitor does. */
const MAX_RENDERS = 500;

/** Next takes on any number of pages at once, and each holds memory until its turn comes. */
export function withBoundedPages(next: RequestListener): RequestListener {
  let rendering = 0;
  return (request, response) => {
    if (
      !/^(?:GET|HEAD)$/.test(request.method ?? '') ||
      /^\/(?:api|_next)\//.test(request.url ?? '')
    )
      return next(request, response);
    if (rendering >= MAX_RENDERS) {
      const headers = { ...UNCACHED, 'Content-Type': 'text/plain', 'Retry-After': '5' };
      return void response
        .writeHead(503, headers)
        .end('The server is very busy. Try again in a few seconds.\n');
    }
    // Until the render ends, which a visitor who leaves does not stop.
    rendering++;
    void Promise.resolve(next(request, response)).finally(() => rendering--);
  };
}
