import { NO_SUCH_PAGE } from '@/lib/shared/pages/page-data';
import { clientOf } from './client-header';
import { REQUEST_ID_HEADER } from './request-id';
import { respond } from './respond';
import { plainText } from './responses';
import { createRouter } from './router';
import { ROUTES } from './table';

const findRoute = createRouter(ROUTES.filter(({ mounts }) => mounts !== 'front'));

/** Answers a request that came through Next, to a route file or the middleware. */
export async function answerUnderNext(
  request: Request,
  path = new URL(request.url).pathname,
): Promise<Response> {
  const { method, headers } = request;
  const [userAgent, accept] = [headers.get('user-agent'), headers.get('accept')];
  const match = findRoute({ method, path, userAgent, accept });
  if (!match) return plainText(NO_SUCH_PAGE, 404);
  return respond(match, request, {
    client: clientOf(headers),
    requestId: headers.get(REQUEST_ID_HEADER),
    canSendGzip: false,
  });
}
