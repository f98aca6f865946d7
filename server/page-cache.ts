// The page of a cacheable paste is the same for everyone, so it is rendered once and kept in the
// paste's hot-cache entry. When the paste ends or is evicted, the page goes with it.
import type { RequestListener } from 'node:http';
import { promisify } from 'node:util';
import zlib from 'node:zlib';
import { limitRead, limitTraffic } from '@/lib/abuse/limits';
import { CLIENT_HEADER } from '@/lib/http/client-header';
import { audienceHeaders } from '@/lib/http/paste-headers';
import { problemHeaders, toProblem } from '@/lib/http/problems';
import { acceptsGzip } from '@/lib/http/request-fields';
import { UNCACHED } from '@/lib/http/responses';
import type { Form } from '@/lib/infra/cache/hot-cache';
import type { Paste } from '@/lib/infra/db/database';
import { andThen, attempt, type MaybePromise } from '@/lib/infra/maybe-promise';
import type { Services } from '@/lib/infra/services';
import { openPaste } from '@/lib/pastes/access';
import { cacheSeconds } from '@/lib/pastes/cache-policy';
import { isPastewellError } from '@/lib/shared/errors';
import { parsePastePath } from '@/lib/shared/paste-id';
import { createRenderer } from './render-page';

const gzip = promisify(zlib.gzip);

/** Longer than this, an extension names no language. */
const MAX_PATH_LENGTH = 50;

export function createPageCache(services: Services, next: RequestListener): RequestListener {
  const render = createRenderer(services.config, next);

  // A page holds its own address, so each spelling of it is rendered apart.
  function pageOf(paste: Paste, path: string, gzipped: boolean): MaybePromise<Form> {
    if (!gzipped) return services.cache.form(paste, path, () => render(path));
    return services.cache.form(paste, `${path} gzip`, async () => {
      const { bytes, headers } = await pageOf(paste, path, false);
      return { bytes: await gzip(bytes), headers: { ...headers, 'Content-Encoding': 'gzip' } };
    });
  }

  return (request, response) => {
    const path = request.url ?? '';
    const plainRequest =
      path.length <= MAX_PATH_LENGTH && !path.includes('?') && !('rsc' in request.headers);
    const id = plainRequest && parsePastePath(path)?.id;
    if (!id) return next(request, response);
    const client = { address: String(request.headers[CLIENT_HEADER]) };
    const open = () => openPaste(services, id, { want: 'page' });

    function send(paste: Paste, { bytes, headers }: Form): void {
      limitTraffic(services, client, paste, bytes.length);
      const audience = audienceHeaders(services, paste, 'page');
      response
        .writeHead(200, { ...headers, ...audience, 'Content-Length': bytes.length })
        .end(bytes);
    }

    function serve(paste: Paste): MaybePromise<void> {
      if (cacheSeconds(paste, services.now()) === 0) return next(request, response);
      const page = pageOf(paste, path, acceptsGzip(request.headers['accept-encoding']));
      if (!(page instanceof Promise)) return send(paste, page);
      // The paste may have ended while its page was being rendered.
      return page.then((form) => andThen(open(), (current) => send(current, form)));
    }

    /** Next has the pages that explain a refusal or a fault, but they are too dear for a flood. */
    function refuse(error: unknown): void {
      if (!isPastewellError(error) || error.code !== 'rate_limited') return next(request, response);
      const problem = toProblem(error, services.log);
      const headers = {
        ...UNCACHED,
        ...problemHeaders(problem),
        'Content-Type': 'text/plain; charset=utf-8',
      };
      response.writeHead(problem.status, headers).end(`${problem.detail}\n`);
    }

    void attempt(() => {
      limitRead(services, client);
      // So that the middleware does not count it again, if it goes on to Next.
      request.headers[CLIENT_HEADER] = '';
      return andThen(open(), serve);
    }, refuse);
  };
}
