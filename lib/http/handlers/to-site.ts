import { redirectTo } from '../responses';
import { route } from '../route';
import { noSuchCall } from './unknown';

/**
 * Where the middleware sends a page that was asked of the content host. It cannot redirect by
 * itself: Next takes localhost for its own origin and makes that Location relative, which loops.
 */
export const toSiteRoute = route('text', {
  // After a rewrite the URL is still the one that was asked for.
  GET: ({ services, url, host }) =>
    host === 'content' ? redirectTo(services.config.siteUrl, url) : noSuchCall(),
});
