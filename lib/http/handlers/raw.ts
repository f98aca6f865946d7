import { openPaste } from '@/lib/pastes/access';
import { openSignedLink } from '@/lib/pastes/signed-link';
import { parsePastePath } from '@/lib/shared/paste/paste-id';
import type { Context } from '../context';
import { isTerminalClient } from '../hosts';
import { TEXT } from '../protocol';
import { redirectTo } from '../responses';
import { group, route } from '../route';
import { sendBytes } from '../send-bytes';

async function sendRaw(context: Context, path: string, cacheable: boolean) {
  const paste = await openPaste(context.services, parsePastePath(path)?.id ?? '', { want: 'raw' });
  return sendBytes(context, paste, cacheable);
}

function belongsOnContentHost({ host, request }: Context): boolean {
  return host === 'site' && !isTerminalClient(request.headers.get('user-agent'));
}

export const rawRoutes = group(
  { label: 'other', protocol: TEXT },

  // `/raw/ID`. On the site the reply depends on the client, so it must not be cached there.
  route({
    method: 'GET',
    path: '/raw/*',
    label: 'raw',
    caller: 'unchecked',
    handle(call) {
      const { services, url, host } = call;
      if (belongsOnContentHost(call)) return redirectTo(services.config.contentUrl, url);
      return sendRaw(call, url.pathname.slice('/raw'.length), host !== 'site');
    },
  }),

  // A terminal gets the bytes where a browser gets the page.
  route({
    method: 'GET',
    path: '/:id',
    when: ({ path, userAgent }) => isTerminalClient(userAgent) && parsePastePath(path) !== null,
    label: 'raw',
    caller: 'unchecked',
    handle(call) {
      const { services, url, host } = call;
      if (host === 'content') return redirectTo(services.config.siteUrl, url);
      return sendRaw(call, url.pathname, false);
    },
  }),

  // `/signed/ID/GRANT`
  route({
    method: 'GET',
    path: '/signed/*',
    label: 'raw',
    caller: 'unchecked',
    async handle(call) {
      const { services, url } = call;
      if (belongsOnContentHost(call)) return redirectTo(services.config.contentUrl, url);
      const [id = '', grant = ''] = url.pathname.split('/').slice(2);
      return sendBytes(call, await openSignedLink(services, id, grant), false);
    },
  }),
);
