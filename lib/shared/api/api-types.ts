// The replies about pastes. Browser and client code imports only the types, and so loads no zod.
import { z } from 'zod';
import type { ErrorCode } from '../errors';
import { STATUS } from './error-statuses';

/** The names of replies in the OpenAPI document. */
export const replyNames = z.registry<{ id: string }>();

export function named<Schema extends z.ZodType>(id: string, schema: Schema): Schema {
  replyNames.add(schema, { id });
  return schema;
}

export const time = z.iso.datetime();
export const count = z.int().min(0);
export const textOrNull = z.string().nullable();
export const expiresAt = time.nullable().describe('Null for never.');
export const goneReason = z.enum(['expired', 'deleted', 'burned', 'takedown', 'legal']);
const deleteToken = z.string().describe('Send it as X-Delete-Token. It is given only here.');
const warnings = z.array(
  z.object({
    kind: z.string(),
    line: z.int().min(1),
    likely: z
      .literal(true)
      .optional()
      .describe('It only looks like a secret, and refuses nothing.'),
    file: z.string().optional().describe('Its name, in a paste of several files.'),
  }),
);

export const visibility = z.enum(['public', 'unlisted', 'members', 'private']);
export type Visibility = z.output<typeof visibility>;

export function pageOf<Item extends z.ZodType>(item: Item) {
  const nextCursor = textOrNull.describe('The cursor of the next page, or null after the last.');
  return z.object({ items: z.array(item), nextCursor });
}

const links = z.object({
  id: z.string(),
  url: z.url().describe('Its page. curl gets the bytes there.'),
  rawUrl: z.url().describe('Its bytes.'),
});
export type PasteLinks = z.output<typeof links>;

export const createdPaste = named(
  'CreatedPaste',
  links.extend({
    expiresAt,
    deleteToken,
    warnings: warnings.describe('What looks like a credential, and where.'),
    redacted: z
      .record(z.string(), count)
      .optional()
      .describe('With the redact option: how many times each kind of value was masked.'),
    hint: z.string().optional().describe('When raw bytes seem meant for /api/v1/pastes/json.'),
  }),
);
export type CreatedPaste = z.output<typeof createdPaste>;

export const startedStream = named(
  'StartedStream',
  createdPaste.omit({ hint: true }).extend({
    streamUrl: z.url().describe('POST bytes here to append them, and GET it to follow them.'),
    maxBytes: count.describe('The most that it can grow to.'),
  }),
);
export type StartedStream = z.output<typeof startedStream>;

export const streamSize = named('StreamSize', z.object({ size: count }));
export type StreamSize = z.output<typeof streamSize>;

const fileMetadata = named(
  'FileMetadata',
  z.object({
    name: z.string(),
    size: count,
    sha256: z.string(),
    syntax: textOrNull,
    charset: textOrNull,
    imageType: textOrNull,
    rawUrl: z.url(),
  }),
);
export type FileMetadata = z.output<typeof fileMetadata>;

export const pasteMetadata = named(
  'PasteMetadata',
  links.extend({
    // These nine are null for a view-limited paste, and for a password paste without its password.
    title: textOrNull,
    fileName: textOrNull.describe('Null unless it was made from a file.'),
    syntax: textOrNull,
    charset: textOrNull.describe('Null for anything but text.'),
    imageType: textOrNull.describe('The media type of an image that is safe to show.'),
    size: count.nullable(),
    sha256: textOrNull.describe('Of the bytes as sent, in hex.'),
    files: z
      .array(fileMetadata)
      .nullable()
      .describe('Null for a single text or file. With several, size and sha256 are of their ZIP.'),
    forkOf: textOrNull,
    revision: z.int().min(1).describe('Its number among the versions of its paste.'),
    firstId: z.string().optional().describe('Present on later versions: the id of the first.'),
    superseded: z.literal(true).optional().describe('Present when a newer version has been made.'),
    latestId: z.string().optional().describe('Not in lists: the id of the newest version.'),
    versionCount: count.optional().describe('Not in lists: how many versions it has.'),
    live: z.literal(true).optional().describe('Present until it is sealed. Its sha256 is null.'),
    visibility,
    accountRequired: z
      .literal(true)
      .optional()
      .describe('Present on a site where every paste needs an account to read.'),
    burn: z.boolean().describe('It has a view limit, so only reveal gives its bytes.'),
    maxViews: count.optional().describe('Present with burn: the limit.'),
    viewsUsed: count.optional().describe('Present with burn, for its maker.'),
    requestId: z.string().optional().describe('The request link that it was sent through.'),
    passwordProtected: z.boolean(),
    encrypted: z.boolean(),
    keyCheck: z
      .string()
      .optional()
      .describe('Of an encrypted paste: tests a key without opening it.'),
    firstLines: z
      .array(z.string())
      .nullable()
      .optional()
      .describe(
        'With preview=true. Null unless it is a public or unlisted text with no password, view limit or encryption.',
      ),
    excerpt: z
      .string()
      .optional()
      .describe('With q: the line that matches best, or the title or file name if no line does.'),
    excerptLine: z.int().min(1).optional().describe("That line's number."),
    excerptFile: z.string().optional().describe('Its file, in a paste of several.'),
    mine: z.literal(true).optional().describe('Present when the caller owns it.'),
    createdAt: time,
    expiresAt,
  }),
);
export type PasteMetadata = z.output<typeof pasteMetadata>;

export const pasteList = named(
  'PasteList',
  pageOf(pasteMetadata).extend({
    indexing: z
      .literal(true)
      .optional()
      .describe('With q: present while older pastes are still being indexed.'),
  }),
);
export type PasteList = z.output<typeof pasteList>;

export const versionList = named('VersionList', z.object({ items: z.array(pasteMetadata) }));
export type VersionList = z.output<typeof versionList>;

export const reads = named(
  'Reads',
  z.object({
    viewsLeft: count.describe('0 once the paste has ended in any way.'),
    items: z.array(z.object({ at: time })).describe('When each view was used, oldest first.'),
  }),
);
export type Reads = z.output<typeof reads>;

export const rawLink = named('RawLink', z.object({ url: z.url(), expiresAt: time }));
export type RawLink = z.output<typeof rawLink>;

export const reservedUpload = named(
  'ReservedUpload',
  links.extend({
    deleteToken,
    uploadUrl: z.url().describe('PUT the bytes here, with no token. It may be on another host.'),
  }),
);
export type ReservedUpload = z.output<typeof reservedUpload>;

/** An error, in the RFC 9457 format. */
export const problem = named(
  'Problem',
  z.object({
    type: z.string(),
    title: z.string(),
    status: z.int().min(400).max(599),
    code: z.enum(Object.keys(STATUS) as ErrorCode[]).describe('For programs.'),
    detail: z.string().describe('For people: what happened, and what to do.'),
    field: z.string().optional().describe('The field that is wrong.'),
    limit: count.optional().describe('The most that is allowed: bytes, or uses in a window.'),
    reason: goneReason.optional().describe('Why the paste is gone.'),
    takedownReason: z.string().optional().describe('For its owner, or with its delete token.'),
    latestId: z.string().optional().describe('The id of the newest version.'),
    superseded: z.literal(true).optional().describe('Only this version was deleted.'),
    live: z.literal(true).optional().describe('The paste is still being written.'),
    size: count.optional().describe('How many bytes the live paste has.'),
    sealed: z.literal(true).optional().describe('The live paste takes no more bytes.'),
    held: z.literal(true).optional().describe('The paste is waiting for its scan.'),
    warnings: warnings.optional().describe('Where credentials were seen.'),
    policy: z.string().optional().describe('The rate limit that was reached.'),
    window: z.number().optional().describe('Its window, in seconds.'),
    retryAfter: z.int().min(1).optional().describe('Seconds until that ends.'),
  }),
);
export type Problem = z.output<typeof problem>;
