import { z } from 'zod';
import { listOwnTakedowns } from '@/lib/abuse/own-takedowns';
import { reportPaste } from '@/lib/abuse/reports';
import { pagingSchema } from '@/lib/shared/api/account-schemas';
import { pageOf } from '@/lib/shared/api/api-types';
import { reportSchema } from '@/lib/shared/api/moderation-schemas';
import { ownTakedown } from '@/lib/shared/api/moderation-types';
import { group, operation } from '../route';

export const reportRoutes = group(
  { section: 'Reports', label: 'api' },

  operation({
    id: 'reportPaste',
    method: 'POST',
    path: '/api/v1/pastes/:id/reports',
    summary: 'Report a paste',
    description:
      "Adds the paste to the moderators' queue, and leaves it up. A repeat from the same IP address with the same reason reopens that report and adds its details, up to 10,000 characters in all. Only its owner can report a private paste. A view-limited paste can be reported for 1 day after its last view.",
    caller: 'anyone',
    body: reportSchema,
    example: { reason: 'spam' },
    status: 202,
    reply: z.object({ received: z.literal(true) }),
    errors: ['not_found', 'gone', 'rate_limited'],
    async handle({ services, caller, client, params, body }) {
      await reportPaste(services, { caller, client }, params.id, body);
      return { received: true as const };
    },
  }),

  operation({
    id: 'listOwnTakedowns',
    method: 'GET',
    path: '/api/v1/account/takedowns',
    summary: 'List your pastes that were taken down',
    description: 'Newest first.',
    label: 'account',
    caller: 'account',
    query: pagingSchema.extend({ limit: pagingSchema.shape.limit.describe('The default is 100.') }),
    reply: pageOf(ownTakedown),
    handle: ({ services, caller, query }) => listOwnTakedowns(services, caller.user.id, query),
  }),
);
