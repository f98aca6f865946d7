import { noSuchUser } from '@/lib/accounts/manage-users';
import { findByUsername } from '@/lib/accounts/sign-in';
import { claimPastes, deleteOwnPastes, listPublicPastes } from '@/lib/pastes/owned-pastes';
import { bulkDeleteSchema, claimSchema, pagingSchema } from '@/lib/shared/account-schemas';
import { authenticate, authenticateUser } from '../authenticate';
import { readJson, readQuery } from '../read-json';
import { json } from '../responses';
import { route, segmentAfter } from '../route';

/** `/api/v1/account/pastes/delete` */
export const bulkDeleteRoute = route('api', {
  async POST(context) {
    const { user } = await authenticateUser(context);
    const { ids } = await readJson(context, bulkDeleteSchema);
    return json({ deleted: await deleteOwnPastes(context.services, user.id, ids) });
  },
});

/** `/api/v1/account/pastes/claim` */
export const claimRoute = route('api', {
  async POST(context) {
    const { user } = await authenticateUser(context);
    const { pastes } = await readJson(context, claimSchema);
    return json({ claimed: await claimPastes(context.services, user.id, pastes) });
  },
});

/** `/api/v1/users/NAME/pastes` */
export const publicPastesRoute = route('api', {
  async GET(context) {
    await authenticate(context);
    const user = await findByUsername(context.services, segmentAfter(context.url, 'users'));
    if (!user || user.bannedAt) throw noSuchUser();
    return json(
      await listPublicPastes(context.services, user.id, readQuery(context, pagingSchema)),
    );
  },
});
