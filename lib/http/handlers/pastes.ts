import { z } from 'zod';
import { noSuchUser } from '@/lib/accounts/manage-users';
import { findByUsername } from '@/lib/accounts/sign-in';
import type { Caller } from '@/lib/callers/caller';
import { isMaker, isOwner, openPaste, requireReader } from '@/lib/pastes/access';
import { deletePaste } from '@/lib/pastes/delete-paste';
import { describePaste, isWithheld, makerFacts } from '@/lib/pastes/metadata';
import { listOwnPastes, listPublicPastes } from '@/lib/pastes/owned-pastes';
import { searchOwnPastes } from '@/lib/pastes/search/search-pastes';
import { listedLines } from '@/lib/pastes/preview';
import { listReads, revealPaste } from '@/lib/pastes/reveal-paste';
import { createRawLink } from '@/lib/pastes/signed-link';
import { namingLatest, seriesFacts } from '@/lib/pastes/versions/read-versions';
import { listQuerySchema, pastePagingSchema } from '@/lib/shared/api/account-schemas';
import {
  type CreatedPaste,
  createdPaste,
  pasteList,
  pasteMetadata,
  rawLink,
  reads,
} from '@/lib/shared/api/api-types';
import { jsonPasteSchema } from '@/lib/shared/api/json-paste';
import { shownName } from '@/lib/shared/api/parse-fields';
import { invalidField } from '@/lib/shared/errors';
import { pasteOptionsSchema } from '@/lib/shared/paste/paste-options';
import { inertHeaders } from '../paste-headers';
import { jsonHint } from '../protocols/json-hint';
import { receiveJsonPaste } from '../protocols/json-paste';
import { createSubmitted, limitOf } from '../protocols/submission';
import { withBody } from '../read-body';
import { readQuery } from '../read-json';
import { deleteTokenOf, flagOf, passwordOf } from '../request-fields';
import { UNCACHED } from '../responses';
import { type Call, describedBy, group, operation } from '../route';
import { loadPayload, respondWith } from '../send-bytes';
import * as descriptions from './paste-descriptions';

export const ACCESS_ERRORS = [
  'forbidden',
  'not_found',
  'pending',
  'gone',
  'legal_takedown',
] as const;

/** What a request offers in order to read a paste. */
export function credentialsOf({ request, caller, client }: Call<'id', Caller>) {
  return { caller, client, password: passwordOf(request), deleteToken: deleteTokenOf(request) };
}

const CREATES = {
  method: 'POST',
  label: 'create',
  caller: 'creator',
  headers: ['X-Paste-Password', 'Idempotency-Key', 'X-Delete-Token'],
  status: 201,
  reply: createdPaste,
  sends: ['Location'],
  errors: [
    'empty_paste',
    'forbidden',
    'pending',
    'conflict',
    'too_large',
    'quota_exceeded',
    'not_text',
    'unsupported_encoding',
    'idempotency_mismatch',
    'secret_detected',
    'blocked',
    'rate_limited',
  ],
} as const;

function located({ replyHeaders }: Call<never>, created: CreatedPaste): CreatedPaste {
  replyHeaders.Location = created.url;
  return created;
}

const LIKE_ONLY = /^(?:[lnoy]{3,5}|only.+)$/i;

/** Ignoring a misspelt `only` would delete every version. Any other query is ignored. */
function onlyOneVersion(url: URL): boolean {
  const unknown = [...url.searchParams.keys()].find(
    (name) => name !== 'only' && LIKE_ONLY.test(name),
  );
  if (unknown === undefined) return flagOf(url, 'only');
  throw invalidField(
    shownName(unknown, 'query'),
    'unknown option. To delete one version, use only=true.',
  );
}

export const pasteRoutes = group(
  { section: 'Pastes', label: 'api' },

  operation({
    ...CREATES,
    id: 'createPasteFromJson',
    path: '/api/v1/pastes/json',
    summary: 'Make a paste',
    description: descriptions.CREATE_FROM_JSON,
    body: describedBy(jsonPasteSchema),
    example: { content: 'Hello', expires: '1h' },
    handle: async (call) => located(call, await receiveJsonPaste(call)),
  }),

  operation({
    ...CREATES,
    id: 'createPaste',
    path: '/api/v1/pastes',
    summary: 'Make a paste from raw bytes',
    description: descriptions.CREATE_FROM_BYTES,
    query: describedBy(pasteOptionsSchema),
    body: 'bytes',
    example: { title: 'notes.txt', expires: '1h' },
    handle: (call) =>
      withBody(call, limitOf(call), async (sent) => {
        const hint = jsonHint(sent);
        return { ...located(call, await createSubmitted(call, call.caller, { sent })), ...hint };
      }),
  }),

  operation({
    id: 'getPaste',
    method: 'GET',
    path: '/api/v1/pastes/:id',
    summary: 'Describe a paste',
    description: descriptions.METADATA,
    label: 'metadata',
    caller: 'anyone',
    query: describedBy(pastePagingSchema.pick({ preview: true })),
    headers: ['X-Paste-Password', 'X-Delete-Token'],
    reply: pasteMetadata,
    errors: ['wrong_password', ...ACCESS_ERRORS],
    async handle(call) {
      const { services, params, caller, url } = call;
      const credentials = credentialsOf(call);
      const paste = await openPaste(services, params.id, {
        want: 'metadata',
        ...credentials,
      }).catch(namingLatest(services, params.id));
      const withheld = isWithheld(paste, credentials.password !== null);
      const wantsLines = url.searchParams.get('preview') === 'true';
      return {
        ...describePaste(services.config, paste, withheld),
        ...(await seriesFacts(services, paste, credentials)),
        ...(wantsLines && { firstLines: await listedLines(services, paste) }),
        ...(isMaker(paste, credentials) && makerFacts(paste)),
        ...(isOwner(caller, paste) && { mine: true as const }),
      };
    },
  }),

  operation({
    id: 'revealPaste',
    method: 'POST',
    path: '/api/v1/pastes/:id/reveal',
    summary: 'Read a paste',
    description: descriptions.REVEAL,
    label: 'reveal',
    caller: 'anyone',
    onlyReads: true,
    headers: ['X-Paste-Password', 'X-Delete-Token'],
    reply: '*/*',
    sends: ['X-Paste-Views-Left', 'X-Paste-Title', 'X-Paste-File-Name', 'X-Paste-Syntax'],
    errors: ['password_required', 'wrong_password', ...ACCESS_ERRORS],
    async handle(call) {
      const { paste, body, viewsLeft } = await revealPaste(call.services, {
        id: call.params.id,
        ...credentialsOf(call),
        signal: call.request.signal,
        load: (granted) => loadPayload(call, granted),
      });
      // The metadata of a burn paste never has these, and after this reply there is no metadata.
      return respondWith(call, body, {
        ...UNCACHED,
        ...inertHeaders(paste, false),
        ...(viewsLeft !== null && { 'X-Paste-Views-Left': String(viewsLeft) }),
        ...(paste.title !== null && { 'X-Paste-Title': encodeURIComponent(paste.title) }),
        ...(paste.fileName !== null && { 'X-Paste-File-Name': encodeURIComponent(paste.fileName) }),
        ...(paste.syntax !== null && { 'X-Paste-Syntax': paste.syntax }),
      });
    },
  }),

  operation({
    id: 'listReads',
    method: 'GET',
    path: '/api/v1/pastes/:id/reads',
    summary: 'See when a view-limited paste was read',
    description:
      'For its owner, or with its delete token, until 90 days after it is erased. Only the time of each view is kept.',
    label: 'metadata',
    caller: 'anyone',
    headers: ['X-Delete-Token'],
    reply: reads,
    errors: ['forbidden', 'not_found'],
    handle: (call) => listReads(call.services, call.params.id, credentialsOf(call)),
  }),

  operation({
    id: 'createRawLink',
    method: 'POST',
    path: '/api/v1/pastes/:id/raw-link',
    summary: 'Get a link to a protected paste',
    description:
      'The link needs no token or password, and lasts 60 seconds or until the paste is gone. Like a [raw link](#getRaw), it takes `/NAME`, `lines`, `download` and `Range`. A view-limited or live paste has no such link.',
    caller: 'anyone',
    onlyReads: true,
    headers: ['X-Paste-Password'],
    reply: rawLink,
    errors: ['password_required', 'wrong_password', 'reveal_required', ...ACCESS_ERRORS],
    handle: (call) => createRawLink(call.services, call.params.id, credentialsOf(call)),
  }),

  operation({
    id: 'deletePaste',
    method: 'DELETE',
    path: '/api/v1/pastes/:id',
    summary: 'Delete a paste',
    description: descriptions.DELETE,
    query: describedBy(
      z.object({
        only: z
          .boolean()
          .optional()
          .describe(
            'Delete only this version, whose page then leads to the newest. Deleting the last active version deletes the whole paste.',
          ),
      }),
    ),
    label: 'delete',
    caller: 'anyone',
    headers: ['X-Delete-Token'],
    errors: ['forbidden', 'not_found', 'gone', 'legal_takedown'],
    handle: ({ services, params, request, caller, url }) =>
      deletePaste(services, params.id, deleteTokenOf(request), caller, {
        only: onlyOneVersion(url),
      }),
  }),

  operation({
    id: 'listPastes',
    method: 'GET',
    path: '/api/v1/pastes',
    summary: 'List your pastes',
    description: descriptions.LIST,
    caller: 'account',
    query: listQuerySchema,
    example: { limit: 10 },
    reply: pasteList,
    compressed: true,
    handle: ({ services, caller, query }) =>
      query.q === undefined
        ? listOwnPastes(services, caller.user.id, query)
        : searchOwnPastes(services, caller, query),
  }),

  operation({
    id: 'listPublicPastes',
    method: 'GET',
    path: '/api/v1/users/:name/pastes',
    summary: "List a user's public pastes",
    description:
      'Newest first. It leaves out pastes that have a password, a view limit or encryption, and those that are held for a scan.',
    params: { name: 'A username.' },
    caller: 'anyone',
    query: describedBy(pastePagingSchema),
    reply: pasteList,
    compressed: true,
    errors: ['not_found'],
    async handle(call) {
      requireReader(call.services.config, call.caller);
      const user = await findByUsername(call.services, call.params.name);
      if (!user || user.bannedAt) throw noSuchUser();
      return listPublicPastes(call.services, user.id, readQuery(call, pastePagingSchema));
    },
  }),
);
