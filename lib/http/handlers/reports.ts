import { listOwnTakedowns } from '@/lib/abuse/own-takedowns';
import { reportPaste } from '@/lib/abuse/reports';
import { pagingSchema } from '@/lib/shared/account-schemas';
import { reportSchema } from '@/lib/shared/moderation-schemas';
import { authenticate, authenticateUser } from '../authenticate';
import { readJson, readQuery } from '../read-json';
import { json } from '../responses';
import { route, segmentAfter } from '../route';

/** `/api/v1/pastes/ID/reports` */
export const reportRoute = route('api', {
  async POST(context) {
    const { services, client, url } = context;
    const caller = await authenticate(context);
    await reportPaste(
      services,
      { caller, client },
      segmentAfter(url, 'pastes'),
      await readJson(context, reportSchema),
    );
    return json({ received: true }, 202);
  },
});

/** `/api/v1/account/takedowns` */
export const ownTakedownsRoute = route('api', {
  async GET(context) {
    const { user } = await authenticateUser(context);
    const paging = readQuery(context, pagingSchema);
    return json(await listOwnTakedowns(context.services, user.id, paging));
  },
});
