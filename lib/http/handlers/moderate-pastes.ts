import { preview, previewImage } from '@/lib/abuse/preview';
import { listQueue, listReports, lookUp } from '@/lib/abuse/review';
import { dismiss, eraseNow, restore, takeDown } from '@/lib/abuse/rulings';
import { overview } from '@/lib/abuse/statistics';
import { toWebStream } from '@/lib/infra/async/byte-streams';
import { pagingSchema } from '@/lib/shared/api/account-schemas';
import { pageOf } from '@/lib/shared/api/api-types';
import { dismissSchema, previewSchema, takedownSchema } from '@/lib/shared/api/moderation-schemas';
import * as replies from '@/lib/shared/api/moderation-types';
import { holdStream } from '../reply-memory';
import { UNCACHED } from '../responses';
import { group, operation } from '../route';

export const moderationRoutes = group(
  { section: 'Moderation', label: 'admin' },

  operation({
    id: 'getOverview',
    method: 'GET',
    path: '/api/v1/admin/overview',
    summary: 'Get daily counts and the busiest pastes',
    caller: 'moderator',
    reply: replies.overview,
    compressed: true,
    handle: ({ services }) => overview(services),
  }),

  operation({
    id: 'listQueue',
    method: 'GET',
    path: '/api/v1/admin/queue',
    summary: 'List pastes that wait for review',
    caller: 'moderator',
    query: pagingSchema,
    reply: pageOf(replies.queueItem),
    compressed: true,
    handle: ({ services, query }) => listQueue(services, query),
  }),

  operation({
    id: 'listReports',
    method: 'GET',
    path: '/api/v1/admin/reports',
    summary: 'List open reports',
    caller: 'moderator',
    query: pagingSchema,
    reply: pageOf(replies.report),
    compressed: true,
    handle: ({ services, query }) => listReports(services, query),
  }),

  operation({
    id: 'lookUpPaste',
    method: 'GET',
    path: '/api/v1/admin/pastes/:id',
    summary: 'Look up a paste and its reports',
    caller: 'moderator',
    reply: replies.queueItem,
    errors: ['not_found'],
    handle: ({ services, params }) => lookUp(services, params.id),
  }),

  // A POST, since a look is recorded, and no link may make a moderator take one.
  operation({
    id: 'previewPaste',
    method: 'POST',
    path: '/api/v1/admin/pastes/:id/preview',
    summary: 'Look into a paste',
    description: 'It never burns. A look into a paste that is not public is recorded.',
    caller: 'moderator',
    body: previewSchema,
    example: { part: 1 },
    reply: replies.preview,
    compressed: true,
    errors: ['forbidden', 'not_found', 'gone'],
    handle: ({ services, caller, params, body }) =>
      preview(services, caller.actor, params.id, body.part),
  }),

  operation({
    id: 'previewImage',
    method: 'POST',
    path: '/api/v1/admin/pastes/:id/image',
    summary: 'Look at a paste that is an image',
    description: "Its bytes, on a preview's terms. The preview gives their type.",
    caller: 'moderator',
    reply: 'application/octet-stream',
    errors: ['forbidden', 'not_found', 'gone'],
    async handle(call) {
      const { services, caller, params } = call;
      holdStream(call, services.config.maxPasteBytes);
      const { size, chunks } = await previewImage(services, caller.actor, params.id);
      // A stranger's bytes on the site's own origin, so they are labelled as nothing a browser shows.
      const headers = {
        ...UNCACHED,
        'Content-Type': 'application/octet-stream',
        'Content-Length': String(size),
        'Content-Disposition': 'attachment',
        'Content-Security-Policy': "default-src 'none'; sandbox",
      };
      return new Response(toWebStream(chunks), { headers });
    },
  }),

  operation({
    id: 'takeDownPaste',
    method: 'POST',
    path: '/api/v1/admin/pastes/:id/takedown',
    summary: 'Take a paste down',
    caller: 'moderator',
    body: takedownSchema,
    example: { reason: 'Phishing' },
    errors: ['not_found'],
    handle: ({ services, caller, params, body }) =>
      takeDown(services, caller.actor, params.id, body),
  }),

  operation({
    id: 'restorePaste',
    method: 'POST',
    path: '/api/v1/admin/pastes/:id/restore',
    summary: 'Undo a takedown',
    caller: 'moderator',
    errors: ['not_found', 'gone'],
    handle: ({ services, caller, params }) => restore(services, caller.actor, params.id),
  }),

  operation({
    id: 'erasePaste',
    method: 'POST',
    path: '/api/v1/admin/pastes/:id/erase',
    summary: 'Erase a paste that was taken down, for good',
    caller: 'moderator',
    errors: ['not_found'],
    handle: ({ services, caller, params }) => eraseNow(services, caller.actor, params.id),
  }),

  operation({
    id: 'dismissReports',
    method: 'POST',
    path: '/api/v1/admin/pastes/:id/dismiss',
    summary: "Dismiss a paste's reports",
    caller: 'moderator',
    body: dismissSchema,
    example: {},
    errors: ['not_found'],
    handle: ({ services, caller, params, body }) =>
      dismiss(services, caller.actor, params.id, body),
  }),
);
