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
import { pasteOptionsSchema } from '@/lib/shared/paste/paste-options';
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
    description: 'Whoever has it can send you a private paste, with no account.',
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
    description: 'Newest first, open or not. To see what arrived, list your pastes with request.',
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
    description: 'What has arrived stays.',
    caller: 'account',
    errors: ['not_found'],
    handle: ({ services, caller, params }) => closeRequest(services, caller.user, params.id),
  }),

  operation({
    ...SENDS,
    id: 'sendPaste',
    path: '/api/v1/requests/:id/pastes',
    summary: 'Send a paste through a request link',
    description:
      "The body is the paste. It becomes a private paste of the link's owner. To withdraw it, delete it with its delete token.",
    body: 'bytes',
    example: { title: 'build.log' },
    handle: async (call) => receipt(await receivePaste(await throughLink(call))),
  }),

  operation({
    ...SENDS,
    id: 'sendPasteFromJson',
    path: '/api/v1/requests/:id/pastes/json',
    summary: 'Send files through a request link',
    description: 'Give one of content, contentBase64 and files.',
    body: describedBy(jsonContentSchema.omit({ password: true })),
    example: { content: 'Hello' },
    handle: async (call) => receipt(await receiveJsonPaste(await throughLink(call))),
  }),
);
