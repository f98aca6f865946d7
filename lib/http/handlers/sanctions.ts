import { ban, liftAddressBan, listAddressBans } from '@/lib/abuse/bans';
import { blockHash, importHashes, unblockHash } from '@/lib/abuse/blocklist';
import { requireRole } from '@/lib/callers/caller';
import { pagingSchema } from '@/lib/shared/account-schemas';
import { banSchema, blockSchema, importQuerySchema } from '@/lib/shared/moderation-schemas';
import { GIB } from '@/lib/shared/size';
import { authenticate, authenticateModerator } from '../authenticate';
import { streamedBody } from '../read-body';
import { readJson, readQuery } from '../read-json';
import { json, noContent } from '../responses';
import { route, segmentAfter } from '../route';

const MAX_IMPORT_BYTES = GIB;

/** `/api/v1/admin/bans` */
export const bansRoute = route('api', {
  async GET(context) {
    await authenticateModerator(context);
    return json(await listAddressBans(context.services, readQuery(context, pagingSchema)));
  },

  async POST(context) {
    const caller = await authenticate(context);
    requireRole(caller, 'moderator');
    await ban(context.services, caller, await readJson(context, banSchema));
    return noContent();
  },
});

/** `/api/v1/admin/bans/ID` */
export const banRoute = route('api', {
  async DELETE(context) {
    await liftAddressBan(
      context.services,
      await authenticateModerator(context),
      segmentAfter(context.url, 'bans'),
    );
    return noContent();
  },
});

/** `/api/v1/admin/blocklist` */
export const blocklistRoute = route('api', {
  async POST(context) {
    const actor = await authenticateModerator(context);
    const { sha256, reason } = await readJson(context, blockSchema);
    await blockHash(context.services, actor, sha256, reason);
    return json({ sha256, reason }, 201);
  },
});

/** `/api/v1/admin/blocklist/SHA256` */
export const blockedHashRoute = route('api', {
  async DELETE(context) {
    await unblockHash(
      context.services,
      await authenticateModerator(context),
      segmentAfter(context.url, 'blocklist'),
    );
    return noContent();
  },
});

/** `/api/v1/admin/blocklist/import` */
export const importHashesRoute = route('api', {
  async POST(context) {
    const actor = await authenticateModerator(context);
    const { reason } = readQuery(context, importQuerySchema);
    return json(
      await importHashes(context.services, actor, reason, streamedBody(context, MAX_IMPORT_BYTES)),
    );
  },
});
