// Every route. The API's description lists them in this order.
import { accountRoutes } from './handlers/accounts';
import { auditRoutes } from './handlers/audit';
import { descriptionRoutes } from './handlers/description';
import { formRoutes } from './handlers/form';
import { healthRoutes } from './handlers/health';
import { inngestRoutes } from './handlers/inngest';
import { jobRoutes } from './handlers/jobs';
import { userRoutes } from './handlers/manage-users';
import { moderationRoutes } from './handlers/moderate-pastes';
import { monitoringRoutes } from './handlers/monitoring';
import { oembedRoutes } from './handlers/oembed';
import { operatorRoutes } from './handlers/operator';
import { passwordResetRoutes } from './handlers/password-resets';
import { pasteRoutes } from './handlers/pastes';
import { rawRoutes } from './handlers/raw';
import { reportRoutes } from './handlers/reports';
import { requestRoutes } from './handlers/requests';
import { sanctionRoutes } from './handlers/sanctions';
import { sandboxRoutes } from './handlers/sandbox';
import { signInRoutes } from './handlers/sign-in';
import { siteFileRoutes } from './handlers/site-files';
import { streamRoutes } from './handlers/streams';
import { toSiteRoutes } from './handlers/to-site';
import { tokenRoutes } from './handlers/tokens';
import { unknownRoutes } from './handlers/unknown';
import { uploadRoutes } from './handlers/uploads';
import { versionRoutes } from './handlers/versions';
import { clientFileRoutes } from './protocols/client-file';
import { curlRoutes } from './protocols/curl';
import { hastebinRoutes } from './protocols/hastebin';
import { mcpRoutes } from './protocols/mcp/routes';
import { otherLinkRoutes } from './protocols/other-links';
import { pastebinRoutes } from './protocols/pastebin/routes';
import type { Route } from './route';
import { createRouter } from './router';

export const ROUTES: Route[] = [
  ...pasteRoutes,
  ...versionRoutes,
  ...oembedRoutes,
  ...streamRoutes,
  ...uploadRoutes,
  ...requestRoutes,
  ...tokenRoutes,
  ...accountRoutes,
  ...passwordResetRoutes,
  ...reportRoutes,
  ...moderationRoutes,
  ...auditRoutes,
  ...sanctionRoutes,
  ...userRoutes,
  ...healthRoutes,
  ...jobRoutes,
  ...descriptionRoutes(() => ROUTES),

  ...rawRoutes,
  ...formRoutes,
  ...curlRoutes,
  ...hastebinRoutes,
  ...pastebinRoutes,
  ...mcpRoutes,
  ...otherLinkRoutes,
  ...clientFileRoutes,
  ...siteFileRoutes,
  ...sandboxRoutes,

  ...signInRoutes,
  ...monitoringRoutes,
  ...inngestRoutes,
  ...operatorRoutes,
  ...toSiteRoutes,
  ...unknownRoutes,
];

export const findRoute = createRouter(ROUTES);
