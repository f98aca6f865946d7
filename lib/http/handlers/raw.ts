import { openPaste } from '@/lib/pastes/access';
import { openSignedLink } from '@/lib/pastes/signed-link';
import { parsePastePath } from '@/lib/shared/paste-id';
import { isTerminalClient } from '../hosts';
import { redirectTo } from '../responses';
import { type Context, route, segmentAfter } from '../route';
import { sendBytes } from '../send-bytes';

async function sendRaw(context: Context, path: string, cacheable: boolean) {
  const paste = await openPaste(context.services, parsePastePath(path)?.id ?? '', { want: 'raw' });
  return sendBytes(context, paste, cacheable);
}

function belongsOnContentHost({ host, request }: Context): boolean {
  return host === 'site' && !isTerminalClient(request.headers.get('user-agent'));
}

/** `/raw/ID`. On the site the reply depends on the client, so it must not be cached there. */
export const rawRoute = route('text', {
  GET(context) {
    const { services, url, host } = context;
    if (belongsOnContentHost(context)) return redirectTo(services.config.contentUrl, url);
    return sendRaw(context, url.pathname.slice('/raw'.length), host !== 'site');
  },
});

/** `/ID`, for a terminal client. */
export const terminalRoute = route('text', {
  GET: (context) => sendRaw(context, context.url.pathname, false),
});

/** `/signed/ID/GRANT` */
export const signedRoute = route('text', {
  async GET(context) {
    const { services, url } = context;
    if (belongsOnContentHost(context)) return redirectTo(services.config.contentUrl, url);
    const [id, grant] = [segmentAfter(url, 'signed'), segmentAfter(url, 'signed', 2)];
    return sendBytes(context, await openSignedLink(services, id, grant), false);
  },
});
