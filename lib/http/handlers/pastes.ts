import { isOwner, openPaste } from '@/lib/pastes/access';
import { createPaste } from '@/lib/pastes/create-paste';
import { settleTerms } from '@/lib/pastes/terms';
import { deletePaste } from '@/lib/pastes/end-paste';
import { describePaste, isWithheld } from '@/lib/pastes/metadata';
import { listOwnPastes } from '@/lib/pastes/owned-pastes';
import { revealPaste } from '@/lib/pastes/reveal-paste';
import { createRawLink } from '@/lib/pastes/signed-link';
import { listQuerySchema } from '@/lib/shared/account-schemas';
import { parsePasteOptions } from '@/lib/shared/paste-options';
import { authenticate, authenticateUser } from '../authenticate';
import { inertHeaders } from '../paste-headers';
import { withBody } from '../read-body';
import { readQuery } from '../read-json';
import { idempotencyKeyOf, passwordOf, queryOf } from '../request-fields';
import { json, noContent, UNCACHED } from '../responses';
import { type Context, route, segmentAfter } from '../route';
import { loadPayload, respondWith } from '../send-bytes';

/** `/api/v1/pastes` */
export const pastesRoute = route('api', {
  async GET(context) {
    const { user } = await authenticateUser(context);
    return json(
      await listOwnPastes(context.services, user.id, readQuery(context, listQuerySchema)),
    );
  },

  async POST(context) {
    const { services, request, url } = context;
    const caller = await authenticate(context);
    const options = parsePasteOptions(queryOf(url));
    const password = passwordOf(request);
    const idempotencyKey = idempotencyKeyOf(request);
    const { maxBytes } = settleTerms(services, caller, options);

    const created = await withBody(context, maxBytes, (bytes) =>
      createPaste(services, {
        caller,
        client: context.client,
        bytes,
        options,
        password,
        idempotencyKey,
      }),
    );
    return json(created, 201, { Location: created.url });
  },
});

/** The paste that a request wants to read, and what it offers to be let in. */
async function readerOf(context: Context) {
  const { request, url, client } = context;
  return {
    id: segmentAfter(url, 'pastes'),
    caller: await authenticate(context, { onlyReads: true }),
    client,
    password: passwordOf(request),
    deleteToken: request.headers.get('x-delete-token'),
  };
}

/** `/api/v1/pastes/ID` */
export const pasteRoute = route('api', {
  async GET(context) {
    const { id, ...credentials } = await readerOf(context);
    const { caller, password } = credentials;
    const paste = await openPaste(context.services, id, { want: 'metadata', ...credentials });
    const metadata = describePaste(
      context.services.config,
      paste,
      isWithheld(paste, password !== null),
    );
    return json(isOwner(caller, paste) ? { ...metadata, mine: true } : metadata);
  },

  async DELETE(context) {
    const { services, request, url } = context;
    const caller = await authenticate(context);
    await deletePaste(
      services,
      segmentAfter(url, 'pastes'),
      request.headers.get('x-delete-token'),
      caller,
    );
    return noContent();
  },
});

/** `/api/v1/pastes/ID/reveal` */
export const revealRoute = route(
  'api',
  {
    async POST(context) {
      const { paste, body } = await revealPaste(context.services, {
        ...(await readerOf(context)),
        signal: context.request.signal,
        load: async (granted) => loadPayload(context, granted),
      });
      // The metadata of a burn paste never has these, and after this reply there is no metadata.
      return respondWith(context, body, {
        ...UNCACHED,
        ...inertHeaders(paste, false),
        ...(paste.title !== null && { 'X-Paste-Title': encodeURIComponent(paste.title) }),
        ...(paste.syntax !== null && { 'X-Paste-Syntax': paste.syntax }),
      });
    },
  },
  { onlyReads: true },
);

/** `/api/v1/pastes/ID/raw-link` */
export const rawLinkRoute = route(
  'api',
  {
    async POST(context) {
      const { id, ...credentials } = await readerOf(context);
      return json(await createRawLink(context.services, id, credentials));
    },
  },
  { onlyReads: true },
);
