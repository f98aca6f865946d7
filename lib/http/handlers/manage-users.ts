import { changeUser, createInvite, resetLinkFor } from '@/lib/accounts/manage-users';
import { summariseUser } from '@/lib/accounts/own-account';
import { userChangeSchema } from '@/lib/shared/account-schemas';
import { userQuerySchema } from '@/lib/shared/moderation-schemas';
import { authenticate, authenticateModerator } from '../authenticate';
import { readJson, readQuery } from '../read-json';
import { json } from '../responses';
import { route, segmentAfter } from '../route';

/** `/api/v1/admin/users` */
export const usersRoute = route('api', {
  async GET(context) {
    await authenticateModerator(context);
    const { name = '', cursor = '', limit = 50 } = readQuery(context, userQuerySchema);
    const users = await context.services.db.listUsers(
      name.trim().toLowerCase(),
      cursor.replaceAll('\0', ''),
      limit + 1,
    );
    const items = users.slice(0, limit).map(summariseUser);
    return json({ items, nextCursor: users.length > limit ? items.at(-1)?.username : null });
  },
});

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
