import type { RequestListener } from 'node:http';
import { isShellPage } from '@/lib/http/page-gate';
import { acceptsGzip } from '@/lib/http/request-fields';
import type { Services } from '@/lib/services';
import { urlOf } from '../mount';
import { loadShells } from './shells';
import { showPage } from './show-page';

/** Answers the pages that have a shell, and leaves all other requests to Next. */
export async function withShellPages(
  services: Services,
  next: RequestListener,
): Promise<RequestListener> {
  const { config } = services;
  // A build that cannot be filled should stop the start, and not the first visitor.
  if (!config.development) await loadShells(config);

  return (request, response) => {
    const { method = '' } = request;
    const headers = { get: (name: string) => request.headers[name]?.toString() ?? null };
    const url = urlOf(request);
    if (!isShellPage(config, { method, headers }, url)) return next(request, response);

    const gzipped = acceptsGzip(headers.get('accept-encoding'));
    void showPage({ services, method, url, headers, gzipped }).then((page) =>
      response.writeHead(page.status, page.headers).end(page.bytes),
    );
  };
}
