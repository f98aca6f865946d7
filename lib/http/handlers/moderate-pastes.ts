import { preview, previewEnvelope, previewImage } from '@/lib/abuse/preview';
import { listQueue, listReports, lookUp, lookUpVersions } from '@/lib/abuse/review';
import { dismiss, eraseNow, restore, takeDown } from '@/lib/abuse/rulings';
import { restoreSeries, takeDownSeries } from '@/lib/abuse/series-rulings';
import { overview } from '@/lib/abuse/statistics';
import { listTakedowns, restoreTakedowns } from '@/lib/abuse/takedowns';
import { toWebStream } from '@/lib/infra/async/byte-streams';
import { pagingSchema } from '@/lib/shared/api/account-schemas';
import { pageOf } from '@/lib/shared/api/api-types';
import {
  bulkRestoreSchema,
  dismissSchema,
  imageSchema,
  previewSchema,
  restoreSchema,
  takedownQuerySchema,
  takedownSchema,
} from '@/lib/shared/api/moderation-schemas';
import * as replies from '@/lib/shared/api/moderation-types';
import type { Context } from '../context';
import { holdStream } from '../reply-memory';
import { UNCACHED } from '../responses';
import { group, operation } from '../route';

/** A stranger's bytes on the site's own origin, so they are labelled as nothing a browser shows. */
async function sendBytes(context: Context, open: () => ReturnType<typeof previewImage>) {
  holdStream(context, context.services.config.maxPasteBytes);
  const { size, chunks } = await open();
  const headers = {
    ...UNCACHED,
    'Content-Type': 'application/octet-stream',
    'Content-Length': String(size),
    'Content-Disposition': 'attachment',
    'Content-Security-Policy': "default-src 'none'; sandbox",
  };
  return new Response(toWebStream(chunks), { headers });
}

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
    summary: 'List the pastes waiting for review',
    description: 'The one that has waited longest comes first.',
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
    description: 'Reports from visitors, and findings from scanners.',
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
    description:
      'It works for any paste, even one that has expired, been deleted or been taken down.',
    caller: 'moderator',
    reply: replies.queueItem,
    errors: ['not_found'],
    handle: ({ services, params }) => lookUp(services, params.id),
  }),

  operation({
    id: 'lookUpVersions',
    method: 'GET',
    path: '/api/v1/admin/pastes/:id/versions',
    summary: 'List every version of a paste',
    description:
      'Oldest first, including those that have expired, been deleted or been taken down.',
    caller: 'moderator',
    reply: replies.moderatedVersions,
    compressed: true,
    errors: ['not_found'],
    handle: ({ services, params }) => lookUpVersions(services, params.id),
  }),

  // A POST, since a look is recorded, and no link may make a moderator take one.
  operation({
    id: 'previewPaste',
    method: 'POST',
    path: '/api/v1/admin/pastes/:id/preview',
    summary: 'Preview a paste',
    description:
      "It uses no view. A private, members', password or view-limited paste can be previewed only once it is reported or flagged. Previews of pastes that are not public go in the audit record.",
    caller: 'moderator',
    body: previewSchema,
    example: { part: 1 },
    reply: replies.preview,
    compressed: true,
    errors: ['forbidden', 'not_found', 'gone'],
    handle: ({ services, caller, params, body }) =>
      preview(services, caller.actor, params.id, body),
  }),

  operation({
    id: 'previewImage',
    method: 'POST',
    path: '/api/v1/admin/pastes/:id/image',
    summary: 'Preview an image',
    description:
      'Returns the bytes of a paste or file whose [preview](#previewPaste) has an `imageType`. The rules of a preview apply.',
    caller: 'moderator',
    body: imageSchema,
    example: { file: 1 },
    reply: 'application/octet-stream',
    errors: ['forbidden', 'not_found', 'gone'],
    handle: (call) =>
      sendBytes(call, () =>
        previewImage(call.services, call.caller.actor, call.params.id, call.body.file),
      ),
  }),

  operation({
    id: 'previewEnvelope',
    method: 'POST',
    path: '/api/v1/admin/pastes/:id/envelope',
    summary: 'Preview an encrypted paste',
    description:
      'Returns its envelope, for you to decrypt. The rules of a [preview](#previewPaste) apply.',
    caller: 'moderator',
    reply: 'application/octet-stream',
    errors: ['forbidden', 'not_found', 'gone'],
    handle: (call) =>
      sendBytes(call, () => previewEnvelope(call.services, call.caller.actor, call.params.id)),
  }),

  operation({
    id: 'takeDownPaste',
    method: 'POST',
    path: '/api/v1/admin/pastes/:id/takedown',
    summary: 'Take a paste down',
    description:
      'Send it again to change the reason, or to make the takedown a legal one. The reason of a legal takedown changes only with `legal: true`. With `allVersions`, each version is a separate transaction, so repeat a call that failed.',
    caller: 'moderator',
    body: takedownSchema,
    example: { reason: 'Phishing' },
    errors: ['not_found'],
    handle: ({ services, caller, params, body }) =>
      (body.allVersions ? takeDownSeries : takeDown)(services, caller.actor, params.id, body),
  }),

  operation({
    id: 'restorePaste',
    method: 'POST',
    path: '/api/v1/admin/pastes/:id/restore',
    summary: 'Undo a takedown',
    description:
      'It works until the paste is erased or its author deletes it, and is the only call that undoes a legal takedown. With `allVersions`, each version is a separate transaction, so repeat a call that failed.',
    caller: 'moderator',
    body: restoreSchema,
    example: {},
    errors: ['not_found', 'gone'],
    handle: ({ services, caller, params, body }) =>
      (body.allVersions ? restoreSeries : restore)(services, caller.actor, params.id, body),
  }),

  operation({
    id: 'listTakedowns',
    method: 'GET',
    path: '/api/v1/admin/takedowns',
    summary: 'List takedowns',
    description:
      'Newest first. An erased paste stays listed for 90 days, or permanently after a legal demand.',
    caller: 'moderator',
    query: takedownQuerySchema,
    reply: pageOf(replies.takedownItem),
    compressed: true,
    handle: ({ services, query }) => listTakedowns(services, query),
  }),

  operation({
    id: 'restoreTakedowns',
    method: 'POST',
    path: '/api/v1/admin/takedowns/restore',
    summary: 'Undo the takedowns that match',
    description:
      'Give at least one of `id`, `banRef`, `account` and `reason`. Each call restores one page, so call again with its `nextCursor` until that is null. Legal takedowns stay down.',
    caller: 'moderator',
    query: bulkRestoreSchema,
    example: { reason: 'A wrong rule' },
    reply: pageOf(replies.restoreResult),
    handle: ({ services, caller, query }) => restoreTakedowns(services, caller.actor, query),
  }),

  operation({
    id: 'erasePaste',
    method: 'POST',
    path: '/api/v1/admin/pastes/:id/erase',
    summary: 'Permanently erase a paste that was taken down',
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
