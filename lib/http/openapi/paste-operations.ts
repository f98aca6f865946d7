import { z } from 'zod';
import { listQuerySchema, pagingSchema, reserveSchema } from '@/lib/shared/account-schemas';
import { pasteOptionsSchema } from '@/lib/shared/paste-options';
import type { Operations } from './operation';
import { createdPaste, pasteList, pasteMetadata, rawLink, reservedUpload } from './replies';

export const EXPIRY_NOTE = 'A number and s, m, h, d, w, mo or y, from 1s to 1y; or never.';
export const PAGING_NOTES = {
  limit: 'The default is 50.',
  cursor: 'The nextCursor of the page before.',
};

const OPTION_NOTES: Record<string, string> = {
  expires: EXPIRY_NOTE,
  visibility:
    "Unlisted is for anyone with the link. The default is the account's, or else unlisted.",
  syntax: 'A language, alias or extension. The default is from the title, or else detected.',
  title: "One line. It is also the download's file name.",
  burn: 'It can be read only once.',
  encrypted: 'The body is an encrypted envelope, which holds its own title and syntax.',
  allowSecrets: 'Publish it even if it seems to hold a credential.',
  forkOf: 'The id of the paste that it is based on. It is shown only if that one is public.',
};

export const PASTES: Operations = {
  'POST /pastes': {
    id: 'createPaste',
    summary: 'Make a paste',
    description: 'The body is the paste, whatever its Content-Type says, and is stored unchanged.',
    caller: 'anyone',
    query: pasteOptionsSchema,
    headers: ['X-Paste-Password', 'Idempotency-Key'],
    body: 'bytes',
    notes: OPTION_NOTES,
    example: { title: 'notes.txt', expires: '1h' },
    status: 201,
    reply: createdPaste,
    errors: [
      'empty_paste',
      'pending',
      'too_large',
      'quota_exceeded',
      'not_text',
      'idempotency_mismatch',
      'secret_detected',
      'blocked',
      'rate_limited',
    ],
  },
  'GET /pastes/{id}': {
    id: 'getPaste',
    summary: 'Describe a paste',
    description:
      'It never burns. The members from title to forkOf are null for a burn paste, and for a password paste without its password.',
    caller: 'anyone',
    headers: ['X-Paste-Password', 'X-Delete-Token'],
    status: 200,
    reply: pasteMetadata,
    errors: ['wrong_password', 'forbidden', 'not_found', 'pending', 'gone', 'legal_takedown'],
  },
  'POST /pastes/{id}/reveal': {
    id: 'revealPaste',
    summary: 'Read a paste',
    description:
      'The bytes of any paste that the caller may read. This is the only call that burns. The title comes percent-encoded in X-Paste-Title, and the language in X-Paste-Syntax.',
    caller: 'anyone',
    headers: ['X-Paste-Password', 'X-Delete-Token'],
    status: 200,
    reply: '*/*',
    errors: [
      'password_required',
      'wrong_password',
      'forbidden',
      'not_found',
      'pending',
      'gone',
      'legal_takedown',
    ],
  },
  'POST /pastes/{id}/raw-link': {
    id: 'createRawLink',
    summary: 'Get a link to a protected paste',
    description: 'The link needs no token or password, and lasts 60 seconds. Not for a burn paste.',
    caller: 'anyone',
    headers: ['X-Paste-Password'],
    status: 200,
    reply: rawLink,
    errors: [
      'password_required',
      'wrong_password',
      'forbidden',
      'reveal_required',
      'not_found',
      'gone',
    ],
  },
  'DELETE /pastes/{id}': {
    id: 'deletePaste',
    summary: 'Delete a paste',
    caller: 'anyone',
    headers: ['X-Delete-Token'],
    status: 204,
    errors: ['forbidden', 'not_found', 'gone'],
  },
  'GET /pastes': {
    id: 'listPastes',
    summary: 'List your pastes',
    description: 'Those that are live, newest first.',
    caller: 'account',
    query: listQuerySchema,
    notes: { ...PAGING_NOTES, title: 'Any part of the title, in any case.' },
    example: { limit: 10 },
    status: 200,
    reply: pasteList,
  },
  'GET /users/{name}/pastes': {
    id: 'listPublicPastes',
    summary: "List a user's public pastes",
    caller: 'anyone',
    query: pagingSchema,
    notes: PAGING_NOTES,
    status: 200,
    reply: pasteList,
    errors: ['not_found'],
  },
};

export const FILES: Operations = {
  'POST /uploads': {
    id: 'reserveUpload',
    summary: 'Reserve an upload',
    description:
      'For a file too large to be a paste. PUT its bytes to uploadUrl, and then complete it.',
    caller: 'account',
    headers: ['X-Paste-Password'],
    body: reserveSchema.extend(pasteOptionsSchema.omit({ burn: true, encrypted: true }).shape),
    notes: { ...OPTION_NOTES, size: 'In bytes, exactly.' },
    example: { size: 52428800, title: 'dump.sql' },
    status: 201,
    reply: reservedUpload,
    errors: ['empty_paste', 'too_large', 'quota_exceeded'],
  },
  'PUT /uploads/{id}/bytes': {
    id: 'sendUpload',
    summary: 'Send the file',
    description:
      'What uploadUrl is on a site that keeps files itself. Use uploadUrl as it was given.',
    caller: 'no token',
    query: z.object({ grant: z.string() }),
    body: 'bytes',
    example: { grant: 'GRANT' },
    status: 200,
    reply: 'text/plain',
    errors: ['forbidden', 'not_found', 'gone'],
  },
  'POST /uploads/{id}/complete': {
    id: 'completeUpload',
    summary: 'Complete an upload',
    description:
      'Makes the file readable. Its life counts from here. A second call changes nothing.',
    caller: 'account',
    status: 200,
    reply: pasteMetadata,
    errors: ['forbidden', 'not_found', 'pending', 'gone'],
  },
};
