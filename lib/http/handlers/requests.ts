import { closeRequest, createRequest, listRequests } from '@/lib/pastes/requests/links';
import { showRequest } from '@/lib/pastes/requests/receive';
import { pagingSchema } from '@/lib/shared/api/account-schemas';
import type { CreatedPaste } from '@/lib/shared/api/api-types';
import { jsonContentSchema } from '@/lib/shared/api/json-paste';
import {
  newRequestSchema,
  openRequest,
  ownRequest,
  requestList,
  type SentPaste,
  sentPaste,
} from '@/lib/shared/api/requests';
import { MAX_OPEN_REQUESTS, REQUESTS_KEPT } from '@/lib/shared/limits';
import { pasteOptionsSchema } from '@/lib/shared/paste/paste-options';
import { paragraphs } from '../openapi/prose';
import { receiveJsonPaste } from '../protocols/json-paste';
import { receivePaste, throughLink } from '../protocols/submission';
import { describedBy, group, operation } from '../route';

const senderOptions = describedBy(
  pasteOptionsSchema.pick({
    title: true,
    fileName: true,
    syntax: true,
    charset: true,
    redact: true,
    expires: true,
  }),
);

const SENDS = {
  method: 'POST',
  label: 'create',
  caller: 'creator',
  query: senderOptions,
  headers: ['Idempotency-Key'],
  status: 201,
  reply: sentPaste,
  errors: [
    'empty_paste',
    'not_found',
    'gone',
    'pending',
    'too_large',
    'quota_exceeded',
    'idempotency_mismatch',
    'blocked',
  ],
} as const;

function receipt({ id, deleteToken, warnings, redacted }: CreatedPaste): SentPaste {
  return { id, deleteToken, warnings, redacted };
}

export const requestRoutes = group(
  { section: 'Request links', label: 'api' },

  operation({
    id: 'createRequest',
    method: 'POST',
    path: '/api/v1/requests',
    summary: 'Make a request link',
    description: `Anyone who has the link can send you a private paste with no account, even on a site that otherwise needs one. What they send counts toward your quota. An account can have ${MAX_OPEN_REQUESTS} links open.`,
    caller: 'account',
    limit: 'creates',
    body: newRequestSchema,
    example: { title: 'Your build log', expires: '7d' },
    status: 201,
    reply: ownRequest,
    errors: ['forbidden'],
    handle: ({ services, caller, body }) => createRequest(services, caller.user, body),
  }),

  operation({
    id: 'listRequests',
    method: 'GET',
    path: '/api/v1/requests',
    summary: 'List your request links',
    description: `Newest first: every open link, and the last ${REQUESTS_KEPT} others. To see what arrived, [list your pastes](#listPastes) with \`request\`.`,
    caller: 'account',
    query: pagingSchema,
    reply: requestList,
    compressed: true,
    handle: ({ services, caller, query }) => listRequests(services, caller.user, query),
  }),

  operation({
    id: 'getRequest',
    method: 'GET',
    path: '/api/v1/requests/:id',
    summary: 'See what a request link asks for',
    caller: 'unchecked',
    reply: openRequest,
    errors: ['not_found', 'gone'],
    handle: ({ services, params }) => showRequest(services, params.id),
  }),

  operation({
    id: 'closeRequest',
    method: 'DELETE',
    path: '/api/v1/requests/:id',
    summary: 'Close a request link',
    description: 'Pastes that have already arrived stay.',
    caller: 'account',
    errors: ['not_found'],
    handle: ({ services, caller, params }) => closeRequest(services, caller.user, params.id),
  }),

  operation({
    ...SENDS,
    id: 'sendPaste',
    path: '/api/v1/requests/:id/pastes',
    summary: 'Send a paste through a request link',
    description: paragraphs(
      "The body is the paste, and may be binary. It becomes a private paste of the link's owner, and has no versions. It is kept for the site's default expiry or the owner's, whichever is longer, and `expires` can only shorten that. Any option about who can read it gets 400.",
      "The sender cannot read it, but can [delete it](#deletePaste) with its delete token. That does not give the link's use back. A send that fails uses nothing up.",
      "Rate limits, bans, holds and takedowns apply to the sender's IP address, and not to the owner.",
    ),
    body: 'bytes',
    example: { title: 'build.log' },
    handle: async (call) => receipt(await receivePaste(await throughLink(call))),
  }),

  operation({
    ...SENDS,
    id: 'sendPasteFromJson',
    path: '/api/v1/requests/:id/pastes/json',
    summary: 'Send files through a request link',
    description:
      'Give one of `content`, `contentBase64` and [`files`](#several-files). The rules for [sending raw bytes](#sendPaste) apply.',
    body: describedBy(jsonContentSchema.omit({ password: true })),
    example: { content: 'Hello' },
    handle: async (call) => receipt(await receiveJsonPaste(await throughLink(call))),
  }),
);
