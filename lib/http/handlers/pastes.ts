import { openPaste } from '@/lib/pastes/access';
import { createPaste } from '@/lib/pastes/create-paste';
import { checkOptions, sizeLimit } from '@/lib/pastes/create-rules';
import { deletePaste } from '@/lib/pastes/end-paste';
import { describePaste } from '@/lib/pastes/metadata';
import { revealPaste } from '@/lib/pastes/reveal-paste';
import { createRawLink } from '@/lib/pastes/signed-link';
import { parsePasteOptions } from '@/lib/shared/paste-options';
import { inertHeaders } from '../paste-headers';
import { withBody } from '../read-body';
import { authenticate, idempotencyKeyOf, passwordOf } from '../request-fields';
import { json, noContent, UNCACHED } from '../responses';
import { type Context, route, segmentAfter } from '../route';
import { loadPayload, respondWith } from '../send-bytes';

/** `/api/v1/pastes` */
export const pastesRoute = route('api', {
  async POST(context) {
    const { services, request, url } = context;
    const caller = authenticate(context);
    const options = parsePasteOptions(url.searchParams);
    const password = passwordOf(request);
    const idempotencyKey = idempotencyKeyOf(request);
    checkOptions(services.config, options);

    const created = await withBody(context, sizeLimit(services.config, caller), (bytes) =>
      createPaste(services, { caller, bytes, options, password, idempotencyKey }),
    );
    return json(created, 201, { Location: created.url });
  },
});

/** The paste that a request is about. A bad token is refused even where none is needed. */
function subjectOf(context: Context) {
  authenticate(context);
  return { id: segmentAfter(context.url, 'pastes'), password: passwordOf(context.request) };
}

/** `/api/v1/pastes/ID` */
export const pasteRoute = route('api', {
  async GET(context) {
    const { id, password } = subjectOf(context);
    const paste = await openPaste(context.services, id, { want: 'metadata', password });
    return json(describePaste(context.services.config, paste, password !== null));
  },

  async DELETE(context) {
    const token = context.request.headers.get('x-delete-token');
    await deletePaste(context.services, subjectOf(context).id, token);
    return noContent();
  },
});

/** `/api/v1/pastes/ID/reveal` */
export const revealRoute = route('api', {
  async POST(context) {
    const { paste, body } = await revealPaste(context.services, {
      ...subjectOf(context),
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
});

/** `/api/v1/pastes/ID/raw-link` */
export const rawLinkRoute = route('api', {
  async POST(context) {
    const { id, password } = subjectOf(context);
    return json(await createRawLink(context.services, id, password));
  },
});
