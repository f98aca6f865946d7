// Links to a paste that other sites' clients put together themselves.
import { pasteLinks } from '@/lib/pastes/metadata';
import { invalidField } from '@/lib/shared/errors';
import { isPasteId } from '@/lib/shared/paste/paste-id';
import { sendRaw } from '../handlers/raw';
import { TEXT } from '../protocol';
import { redirectTo } from '../responses';
import { type Call, group, route } from '../route';
import { wantsBytes } from '../wants-bytes';
import { pasteIdIn } from './pastebin/form';

/** A terminal may not follow a redirect, so it gets the bytes here. */
function sendOrRedirect(call: Call<never>, id: string, link: string) {
  const { headers } = call.request;
  if (wantsBytes(headers.get('user-agent'), headers.get('accept')))
    return sendRaw(call, [id], false);
  const target = new URL(link);
  // Such as `lines`, which a terminal is given above.
  target.search = call.url.search;
  target.searchParams.delete('i');
  return redirectTo(target.origin, target);
}

export const otherLinkRoutes = group(
  { label: 'other', protocol: TEXT },

  // pastebin.com's first raw link, which pastebin-js still asks for.
  route({
    method: 'GET',
    path: '/raw.php',
    label: 'raw',
    caller: 'unchecked',
    handle(call) {
      const id = pasteIdIn(call.url.searchParams.get('i') ?? '');
      if (!isPasteId(id)) throw invalidField('i', "expected a paste's id, as in /raw.php?i=ID.");
      return sendOrRedirect(call, id, pasteLinks(call.services.config, id).rawUrl);
    },
  }),

  // What the Ruby haste client prints. The editor's share page has a ticket here, which is no id.
  route({
    method: 'GET',
    path: '/share/:id',
    when: ({ path }) => isPasteId(path.split('/')[2] ?? ''),
    mounts: 'front',
    label: 'page',
    caller: 'unchecked',
    handle(call) {
      const { id } = call.params;
      return sendOrRedirect(call, id, pasteLinks(call.services.config, id).url);
    },
  }),
);
