import { z } from 'zod';
import type { Caller } from '@/lib/callers/caller';
import { spend } from '@/lib/callers/limits';
import { openPaste } from '@/lib/pastes/access';
import { isUnsealed } from '@/lib/pastes/body/stream';
import { appendToStream, endStream } from '@/lib/pastes/live/append';
import { startStream } from '@/lib/pastes/live/start';
import { describePaste } from '@/lib/pastes/metadata';
import { count, pasteMetadata, startedStream, streamSize } from '@/lib/shared/api/api-types';
import { invalidField, isPastewellError, PastewellError } from '@/lib/shared/errors';
import { parsePasteOptions, pasteOptionsSchema } from '@/lib/shared/paste/paste-options';
import { paragraphs } from '../openapi/prose';
import { inertHeaders } from '../paste-headers';
import { withBody } from '../read-body';
import { deleteTokenOf, idempotencyKeyOf, passwordOf, queryOf } from '../request-fields';
import { UNCACHED } from '../responses';
import { type Call, describedBy, group, operation } from '../route';
import { loadRest, respondWith } from '../send-bytes';
import { liveBody } from '../send-live';
import { ACCESS_ERRORS, credentialsOf } from './pastes';

/** Without these, a proxy may hold the bytes back, to compress them or to fill its buffer. */
const UNBUFFERED = { 'Cache-Control': 'no-store, no-transform', 'X-Accel-Buffering': 'no' };

const WRITE_ERRORS = ['forbidden', 'not_found', 'gone', 'legal_takedown'] as const;

function offsetOf({ searchParams }: URL, otherwise = ''): number {
  const [offset = otherwise, second] = searchParams.getAll('offset');
  if (/^\d{1,10}$/.test(offset) && second === undefined) return Number(offset);
  throw invalidField('offset', 'expected the number of bytes that come before, such as 0.');
}

function writerOf({ params, caller, client, request }: Call<'id', Caller>) {
  return { id: params.id, caller, client, deleteToken: deleteTokenOf(request) };
}

/** Ignoring one would lose the first bytes, or options sent as JSON. Some clients send `{}` for none. */
async function refuseBody(call: Call<never>, instead: string): Promise<void> {
  const isEmpty = async (bytes: Uint8Array) => /^(?:\{\})?$/.test(Buffer.from(bytes).toString());
  const hasNone = await withBody(call, 2, isEmpty).catch((error: unknown) => {
    if (isPastewellError(error) && error.code === 'too_large') return false;
    throw error;
  });
  if (!hasNone) throw invalidField('body', `expected none. ${instead}`);
}

export const streamRoutes = group(
  { section: 'Live pastes', label: 'stream' },

  operation({
    id: 'startStream',
    method: 'POST',
    path: '/api/v1/streams',
    summary: 'Start a live paste',
    description: paragraphs(
      'Makes an empty paste. [Append](#appendToStream) to it and then [seal](#endStream) it, after which it is an ordinary paste with the same id. It is also sealed after 10 minutes with no append, after 24 hours, or at `maxBytes`. Its expiry counts from this call, which takes no body.',
      'It cannot be public. If your account defaults to public, it is unlisted. It is not checked for credentials as it arrives. A caller whose pastes are being held for a scan gets 403.',
      'Until it is sealed, read it by [following it](#followStream). Its raw link, reveal and signed links answer 409 `pending` with `live: true`.',
    ),
    label: 'create',
    caller: 'creator',
    query: describedBy(
      pasteOptionsSchema.omit({
        burn: true,
        maxViews: true,
        encrypted: true,
        redact: true,
        revises: true,
      }),
    ),
    headers: ['X-Paste-Password', 'Idempotency-Key'],
    example: { title: 'build.log', expires: '1d' },
    status: 201,
    reply: startedStream,
    sends: ['Location'],
    errors: ['forbidden', 'pending', 'idempotency_mismatch', 'blocked', 'rate_limited'],
    async handle(call) {
      const { services, request, url, caller, client, replyHeaders } = call;
      const options = parsePasteOptions(queryOf(url));
      await refuseBody(call, 'Put the options in the query, and append the text afterwards.');
      const [password, idempotencyKey] = [passwordOf(request), idempotencyKeyOf(request)];
      const maker = { caller, client, options, password, idempotencyKey };
      const started = await startStream(services, maker);
      replyHeaders.Location = started.url;
      return started;
    },
  }),

  operation({
    id: 'appendToStream',
    method: 'POST',
    path: '/api/v1/streams/:id',
    summary: 'Append to a live paste',
    description: paragraphs(
      'Call it as the owner, or with the delete token. The reply comes once the bytes are on stable storage. It is safe to send bytes again, in whole or in part, and an empty body keeps the paste open.',
      "A gap, or different bytes at an offset that is already written, gets 409 `conflict` with the paste's `size`. So does an append to a sealed paste, with `sealed: true`. An append that would pass the size limit or the quota gets 413, and the paste is sealed without it.",
    ),
    caller: 'creator',
    limit: 'none',
    query: describedBy(z.object({ offset: count.describe('How many bytes were sent before.') })),
    headers: ['X-Delete-Token'],
    body: 'bytes',
    example: { offset: 0 },
    reply: streamSize,
    errors: [...WRITE_ERRORS, 'conflict', 'too_large', 'quota_exceeded', 'not_text', 'blocked'],
    async handle(call) {
      const { services, client, url } = call;
      await spend(services, client, 'appends');
      const { size } = await appendToStream(services, writerOf(call), offsetOf(url), (...reading) =>
        withBody(call, ...reading),
      );
      return { size };
    },
  }),

  operation({
    id: 'endStream',
    method: 'POST',
    path: '/api/v1/streams/:id/end',
    summary: 'Seal a live paste',
    description:
      'Makes it an ordinary paste, and detects its language and encoding unless they were given. Call it as the owner, or with the delete token. It is safe to repeat.',
    caller: 'creator',
    headers: ['X-Delete-Token'],
    reply: pasteMetadata,
    errors: WRITE_ERRORS,
    async handle(call) {
      const { services } = call;
      await refuseBody(call, 'Append the last bytes first.');
      return describePaste(services.config, await endStream(services, writerOf(call)), false);
    },
  }),

  operation({
    id: 'followStream',
    method: 'GET',
    path: '/api/v1/streams/:id',
    summary: 'Follow a live paste',
    description: paragraphs(
      'Streams the bytes as they arrive. For a sealed paste, it returns the rest of the bytes.',
      'The reply ends cleanly only when the paste is sealed. It is cut short if the paste expires or is deleted or taken down, if the server stops, or if you stop reading for too long. Ask again with `offset` set to the number of bytes that you have. Some proxies make a cut-off reply look complete, so check that the [metadata](#getPaste) no longer has `live`.',
    ),
    caller: 'anyone',
    query: describedBy(
      z.object({ offset: count.optional().describe('How many bytes to skip. The default is 0.') }),
    ),
    headers: ['X-Paste-Password'],
    reply: '*/*',
    errors: [
      'password_required',
      'wrong_password',
      'reveal_required',
      'conflict',
      ...ACCESS_ERRORS,
    ],
    async handle(call) {
      const { services, params, url } = call;
      const offset = offsetOf(url, '0');
      const open = () => openPaste(services, params.id, { want: 'follow', ...credentialsOf(call) });
      let paste = await open();
      if (offset > paste.size && isUnsealed(paste)) {
        // The reader may have come from an instance that knows more than this one's caches.
        services.cache.forget(paste.id);
        paste = await open();
      }
      const { size } = paste;
      if (offset > size) {
        const detail = `That offset is past the end of the paste, which has ${size} bytes.`;
        throw new PastewellError('conflict', detail, { size });
      }
      const payload = isUnsealed(paste)
        ? { body: liveBody(call, paste, offset), headers: UNBUFFERED }
        : await loadRest(call, paste, offset);
      return respondWith(call, payload, { ...UNCACHED, ...inertHeaders(paste, false) });
    },
  }),
);
