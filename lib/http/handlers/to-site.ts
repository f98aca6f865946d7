import { noSuchCall } from '../problems';
import { TEXT } from '../protocol';
import { redirectTo } from '../responses';
import { group, route } from '../route';

/**
 * Where the middleware sends a page that was asked of the content host. It cannot redirect by
 * itself: Next takes localhost for its own origin and makes that Location relative, which loops.
 */
export const toSiteRoutes = group(
  { label: 'api', protocol: TEXT },
  route({
    method: 'GET',
    path: '/api/to-site',
    caller: 'unchecked',
    handle: ({ services, url, host }) =>
      host === 'content' ? redirectTo(services.config.siteUrl, url) : noSuchCall(),
  }),
);
