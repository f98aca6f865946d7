import { z } from 'zod';
import { describePaste } from '@/lib/pastes/metadata';
import { completeUpload, reserveUpload, stageUpload } from '@/lib/pastes/uploads';
import { reserveSchema } from '@/lib/shared/api/account-schemas';
import { pasteMetadata, reservedUpload } from '@/lib/shared/api/api-types';
import { parsePasteOptions, pasteOptionsSchema } from '@/lib/shared/paste/paste-options';
import { paragraphs } from '../openapi/prose';
import { exactBody } from '../read-body';
import { readJson } from '../read-json';
import { deleteTokenOf, passwordOf, queryOf } from '../request-fields';
import { plainText } from '../responses';
import { describedBy, group, operation } from '../route';

const fileOptions = pasteOptionsSchema.omit({
  burn: true,
  maxViews: true,
  encrypted: true,
  redact: true,
  revises: true,
});

export const uploadRoutes = group(
  { section: 'Large files', label: 'upload' },

  operation({
    id: 'reserveUpload',
    method: 'POST',
    path: '/api/v1/uploads',
    summary: 'Reserve an upload',
    description: paragraphs(
      'For a file too large to be a paste. [PUT its bytes](#sendUpload) to `uploadUrl`, and then [complete it](#completeUpload) within two hours. Otherwise the reservation expires and its bytes are erased.',
      "Behind Cloudflare, the limit is that of the site's plan, usually 100 MB, unless the site takes uploads straight into S3. A larger `size` gets 413 with that `limit`, before you send any bytes.",
      'Until it is complete, readers get 409. The reservation counts toward the quota, is [listed](#listPastes) only with `unfinished=true`, and can be deleted like a paste.',
    ),
    caller: 'creator with an account',
    headers: ['X-Paste-Password'],
    body: describedBy(reserveSchema.extend(fileOptions.shape)),
    example: { size: 52428800, title: 'dump.sql' },
    status: 201,
    reply: reservedUpload,
    errors: ['empty_paste', 'too_large', 'quota_exceeded'],
    async handle(call) {
      const { services, request, url, caller, client } = call;
      const { size, ...rest } = await readJson(call, reserveSchema);
      const given = Object.entries(rest).filter(([, value]) => value !== null);
      const options = parsePasteOptions([
        ...queryOf(url),
        ...given.map(([name, value]): [string, string] => [name, String(value)]),
      ]);
      const password = passwordOf(request);
      const maker = { caller, client, options, password };
      return reserveUpload(services, size, maker, request.headers.get('cdn-loop'));
    },
  }),

  // Its URL is its only credential, as a presigned one's is.
  operation({
    id: 'sendUpload',
    method: 'PUT',
    path: '/api/v1/uploads/:id/bytes',
    summary: 'Send the file',
    description:
      'Send exactly `size` bytes to `uploadUrl`, as it was given and with no token. That is the URL shown here, unless the site takes uploads straight into S3. The PUT is safe to repeat. At this URL, a new PUT replaces one that is still running, which gets 400, so a stalled one can be retried at once.',
    caller: 'unchecked',
    query: describedBy(z.object({ grant: z.string() })),
    body: 'bytes',
    example: { grant: 'GRANT' },
    reply: 'text/plain',
    errors: ['forbidden', 'not_found', 'gone'],
    async handle(call) {
      const target = { id: call.params.id, grant: call.url.searchParams.get('grant') ?? '' };
      await stageUpload(call.services, target, (size, signal) => exactBody(call, size, signal));
      return plainText('Received. Now complete the upload.');
    },
  }),

  operation({
    id: 'completeUpload',
    method: 'POST',
    path: '/api/v1/uploads/:id/complete',
    summary: 'Complete an upload',
    description:
      'Makes the file readable, and starts its expiry. Its first MiB decides whether it is text, and its encoding. The call gets 409 if no bytes have arrived, and is safe to repeat, as after a proxy times out. Only the account that reserved the upload can call it, and a create-only token must also send the delete token.',
    caller: 'creator with an account',
    headers: ['X-Delete-Token'],
    reply: pasteMetadata,
    errors: ['forbidden', 'not_found', 'pending', 'gone'],
    async handle({ services, caller, params, request }) {
      const paste = await completeUpload(services, caller, params.id, deleteTokenOf(request));
      return describePaste(services.config, paste, false);
    },
  }),
);
