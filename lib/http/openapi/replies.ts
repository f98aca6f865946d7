import { z } from 'zod';
import type {
  Account,
  NewToken,
  OneTimeLink,
  TokenSummary,
  UserSummary,
} from '@/lib/shared/account-types';
import type {
  CreatedPaste,
  PasteList,
  PasteMetadata,
  Problem,
  RawLink,
  ReservedUpload,
} from '@/lib/shared/api-types';
import type { ErrorCode } from '@/lib/shared/errors';
import { STATUS } from '../problems';
import { replyOf } from './json-schema';

export const time = z.iso.datetime();
const bytes = z.int().min(0);
export const goneReason = z.enum(['expired', 'deleted', 'burned', 'takedown', 'legal']);
export const visibility = z.enum(['public', 'unlisted', 'private']);
const expiresAt = time.nullable().describe('Null for never.');
const deleteToken = z.string().describe('Send it as X-Delete-Token. It is given only here.');

export function pageOf<Item extends z.ZodType>(item: Item) {
  const nextCursor = z
    .string()
    .nullable()
    .describe('The cursor of the next page, or null after the last.');
  return z.object({ items: z.array(item), nextCursor });
}

const links = z.object({
  id: z.string(),
  url: z.url().describe('Its page. curl gets the bytes there.'),
  rawUrl: z.url().describe('Its bytes.'),
});

export const createdPaste = replyOf<CreatedPaste>()(
  'CreatedPaste',
  links.extend({
    expiresAt,
    deleteToken,
    warnings: z
      .array(z.object({ kind: z.string(), line: z.int().min(1) }))
      .describe('What looks like a credential, and where.'),
  }),
);

export const pasteMetadata = replyOf<PasteMetadata>()(
  'PasteMetadata',
  links.extend({
    title: z.string().nullable(),
    syntax: z.string().nullable(),
    charset: z.string().nullable().describe('Null for anything but text.'),
    imageType: z.string().nullable().describe('The media type of an image that is safe to show.'),
    size: bytes.nullable(),
    sha256: z.string().nullable().describe('Of the bytes as sent, in hex.'),
    forkOf: z.string().nullable(),
    visibility,
    burn: z.boolean(),
    passwordProtected: z.boolean(),
    encrypted: z.boolean(),
    keyCheck: z
      .string()
      .optional()
      .describe('Of an encrypted paste: tests a key without opening it.'),
    mine: z.literal(true).optional().describe('Present when the caller owns it.'),
    createdAt: time,
    expiresAt,
  }),
);

export const pasteList = replyOf<PasteList>()('PasteList', pageOf(pasteMetadata));
export const rawLink = replyOf<RawLink>()('RawLink', z.object({ url: z.url(), expiresAt: time }));

export const reservedUpload = replyOf<ReservedUpload>()(
  'ReservedUpload',
  links.extend({
    deleteToken,
    uploadUrl: z.url().describe('PUT the bytes here, with no token. It may be on another host.'),
  }),
);

export const userSummary = replyOf<UserSummary>()(
  'UserSummary',
  z.object({
    id: z.string(),
    username: z.string(),
    role: z.enum(['user', 'moderator', 'admin']),
    banned: z.boolean(),
    createdAt: time,
  }),
);

export const account = replyOf<Account>()(
  'Account',
  userSummary.extend({
    email: z.string().nullable(),
    hasPassword: z.boolean(),
    providers: z.array(z.enum(['github', 'oidc'])),
    defaults: z.object({ expires: z.string().nullable(), visibility: visibility.nullable() }),
    storage: z.object({ pastes: z.int().min(0), usedBytes: bytes, quotaBytes: bytes }),
  }),
);

export const tokenSummary = replyOf<TokenSummary>()(
  'TokenSummary',
  z.object({
    id: z.string(),
    name: z.string(),
    readOnly: z.boolean(),
    createdAt: time,
    expiresAt,
    lastUsedAt: time.nullable().describe('To the minute.'),
  }),
);

export const newToken = replyOf<NewToken>()(
  'NewToken',
  tokenSummary.extend({ token: z.string().describe('It is given only here.') }),
);

export const oneTimeLink = replyOf<OneTimeLink>()(
  'OneTimeLink',
  z.object({ url: z.url(), expiresAt: time }),
);

export const problem = replyOf<Problem>()(
  'Problem',
  z.object({
    type: z.string(),
    title: z.string(),
    status: z.int().min(400).max(599),
    code: z.enum(Object.keys(STATUS) as ErrorCode[]).describe('For programs.'),
    detail: z.string().describe('For people: what happened, and what to do.'),
    field: z.string().optional().describe('The field that is wrong.'),
    limit: bytes.optional().describe('The most that is allowed: bytes, or uses in a window.'),
    reason: goneReason.optional().describe('Why the paste is gone.'),
    takedownReason: z.string().optional().describe('For its owner, or with its delete token.'),
    held: z.literal(true).optional().describe('The paste is waiting for its scan.'),
    warnings: z
      .array(z.object({ kind: z.string(), line: z.int().min(1) }))
      .optional()
      .describe('Where credentials were seen.'),
    policy: z.string().optional().describe('The rate limit that was reached.'),
    window: z.number().optional().describe('Its window, in seconds.'),
    retryAfter: z.int().min(1).optional().describe('Seconds until that ends.'),
  }),
);
