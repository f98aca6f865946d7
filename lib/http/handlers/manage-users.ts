import { changeUser, createInvite, resetLinkFor } from '@/lib/accounts/manage-users';
import { summariseUser } from '@/lib/accounts/own-account';
import { userChangeSchema } from '@/lib/shared/account-schemas';
import { authenticate } from '../authenticate';
import { readJson } from '../read-json';
import { json } from '../responses';
import { route, segmentAfter } from '../route';

/** `/api/v1/admin/users/NAME` */
export const userRoute = route('api', {
  async PATCH(context) {
    const caller = await authenticate(context);
    const change = await readJson(context, userChangeSchema);
    const username = segmentAfter(context.url, 'users');
    return json(summariseUser(await changeUser(context.services, caller, username, change)));
  },
});

/** `/api/v1/admin/users/NAME/reset-link` */
export const resetLinkRoute = route('api', {
  async POST(context) {
    const caller = await authenticate(context);
    return json(
      await resetLinkFor(context.services, caller, segmentAfter(context.url, 'users')),
      201,
    );
  },
});

/** `/api/v1/admin/invites` */
export const invitesRoute = route('api', {
  async POST(context) {
    return json(await createInvite(context.services, await authenticate(context)), 201);
  },
});
