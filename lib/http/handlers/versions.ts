import { pasteLinks } from '@/lib/pastes/metadata';
import { followLink, listVersions } from '@/lib/pastes/versions/read-versions';
import { versionList } from '@/lib/shared/api/api-types';
import { authenticate } from '../authenticate';
import { TEXT } from '../protocol';
import { redirectTo } from '../responses';
import { group, operation, route } from '../route';
import { wantsBytes } from '../wants-bytes';
import { ACCESS_ERRORS, credentialsOf } from './pastes';
import { toLatestBytes } from './raw';

export const versionRoutes = group(
  { section: 'Pastes', label: 'api' },

  operation({
    id: 'listVersions',
    method: 'GET',
    path: '/api/v1/pastes/:id/versions',
    summary: "List a paste's versions",
    description:
      'Lists the active [versions](#versions), oldest first. A password paste needs its password.',
    label: 'metadata',
    caller: 'anyone',
    headers: ['X-Paste-Password', 'X-Delete-Token'],
    reply: versionList,
    compressed: true,
    errors: ['password_required', 'wrong_password', ...ACCESS_ERRORS],
    handle: (call) => listVersions(call.services, call.params.id, credentialsOf(call)),
  }),

  // A page is cached, so it knows only that it has been edited. This finds the newest version.
  route({
    method: 'GET',
    path: '/latest/:id',
    label: 'page',
    protocol: TEXT,
    caller: 'unchecked',
    async handle(call) {
      const { services, request, params } = call;
      // At a page's address a program gets the bytes, so the rule for raw links holds here too.
      if (wantsBytes(request.headers.get('user-agent'), request.headers.get('accept')))
        return toLatestBytes(call, params.id);
      const { config } = services;
      // The paste's own page asks a stranger to sign in, and then leads on by itself.
      if (!config.anonymousReads && (await authenticate(call, true)).kind !== 'user')
        return redirectTo(config.siteUrl, new URL(pasteLinks(config, params.id).url));
      const { id } = await followLink(services, params.id);
      const page = new URL(pasteLinks(config, id).url);
      page.search = id === params.id ? 'pinned' : `from=${params.id}`;
      return redirectTo(page.origin, page);
    },
  }),
);
