import { reportPaste } from '@/lib/abuse/reports';
import { reportSchema } from '@/lib/shared/moderation-schemas';
import type { OwnTakedown } from '@/lib/shared/moderation-types';
import { authenticate, authenticateUser } from '../authenticate';
import { readJson } from '../read-json';
import { json } from '../responses';
import { route, segmentAfter } from '../route';

const TAKEDOWNS_SHOWN = 100;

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
    const pastes = await context.services.db.takedownsOf(user.id, TAKEDOWNS_SHOWN);
    const items = pastes.map(
      ({ id, title, takedownReason, endReason, expiresAt }): OwnTakedown => ({
        id,
        title,
        reason: takedownReason ?? '',
        legal: endReason === 'legal',
        at: expiresAt?.toISOString() ?? '',
      }),
    );
    return json({ items });
  },
});
