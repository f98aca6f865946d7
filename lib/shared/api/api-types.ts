// The replies about pastes. Browser and client code imports only the types, and so loads no zod.
import { z } from 'zod';
import type { ErrorCode } from '../errors';
import { MAX_CREDENTIALS } from '../limits';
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
const deleteToken = z
  .string()
  .describe('Send it as `X-Delete-Token` to edit or delete the paste. No other call returns it.');
const warnings = z.array(
  z.object({
    kind: z.string().describe('The kind of credential. Its value is never returned.'),
    line: z.int().min(1),
    likely: z
      .literal(true)
      .optional()
      .describe('It may not be a credential, so it never stops a paste from being saved.'),
    file: z.string().optional().describe('The name of the file, in a paste of several files.'),
  }),
);

export const visibility = z.enum(['public', 'unlisted', 'members', 'private']);
export type Visibility = z.output<typeof visibility>;

export function pageOf<Item extends z.ZodType>(item: Item) {
  const nextCursor = textOrNull.describe(
    'Send it as `cursor` to get the next page. Null on the last page.',
  );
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
    warnings: warnings.describe(`Up to ${MAX_CREDENTIALS} things that look like credentials.`),
    redacted: z
      .record(z.string(), count)
      .optional()
      .describe(
        'With `redact`: how many times each kind of value was masked, such as `{"IP address": 3}`.',
      ),
    hint: z
      .string()
      .optional()
      .describe('Present if a raw body looks like JSON that was meant for `/api/v1/pastes/json`.'),
  }),
);
export type CreatedPaste = z.output<typeof createdPaste>;

export const startedStream = named(
  'StartedStream',
  createdPaste.omit({ hint: true }).extend({
    streamUrl: z.url().describe('POST bytes here to append them, and GET it to follow them.'),
    maxBytes: count.describe('The most bytes that it can hold.'),
  }),
);
export type StartedStream = z.output<typeof startedStream>;

export const streamSize = named(
  'StreamSize',
  z.object({ size: count.describe('How many bytes the paste now has.') }),
);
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
    charset: textOrNull.describe('Its encoding. Null for anything but text.'),
    imageType: textOrNull.describe('The media type of an image that is safe to show.'),
    size: count.nullable().describe('In bytes.'),
    sha256: textOrNull.describe('The hash of its bytes, in hex.'),
    files: z
      .array(fileMetadata)
      .nullable()
      .describe(
        'In the order that they were sent, or null for a single text or file. With several, `size` and `sha256` are those of their ZIP.',
      ),
    forkOf: textOrNull.describe('The id of the public paste that it is based on.'),
    revision: z.int().min(1).describe('Its number among the versions of its paste, from 1.'),
    firstId: z
      .string()
      .optional()
      .describe('On every version but the first: the id of the first, even if that is deleted.'),
    superseded: z.literal(true).optional().describe('Present when a newer version has been made.'),
    latestId: z.string().optional().describe('The id of the newest version. Lists leave it out.'),
    versionCount: count.optional().describe('How many active versions it has. Lists leave it out.'),
    live: z
      .literal(true)
      .optional()
      .describe('Present until it is sealed. Until then `sha256` is null.'),
    visibility,
    accountRequired: z
      .literal(true)
      .optional()
      .describe('Present on a site where every paste needs an account to read.'),
    burn: z
      .boolean()
      .describe('It has a view limit, so only [reveal](#revealPaste) returns its bytes.'),
    maxViews: count.optional().describe('With `burn`: the view limit.'),
    viewsUsed: count
      .optional()
      .describe('With `burn`, for the owner or a caller with the delete token.'),
    requestId: z.string().optional().describe('The request link that it was sent through.'),
    passwordProtected: z.boolean(),
    encrypted: z.boolean(),
    keyCheck: z
      .string()
      .optional()
      .describe('For an encrypted paste: a value that tests a key without reading the paste.'),
    firstLines: z
      .array(z.string())
      .nullable()
      .optional()
      .describe(
        'With `preview=true`: up to four lines of 160 characters from the first 2 KiB, without blank lines or control codes. They are for display, and are not checked against the checksum. Null unless it is a public or unlisted text with no password, view limit or encryption, and null if storage cannot be read.',
      ),
    excerpt: z
      .string()
      .optional()
      .describe('With `q`: the line that matches best, or the title or file name if no line does.'),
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
      .describe(
        'With `q`: present while older pastes are still being indexed, as after an upgrade or a restore.',
      ),
  }),
);
export type PasteList = z.output<typeof pasteList>;

export const versionList = named('VersionList', z.object({ items: z.array(pasteMetadata) }));
export type VersionList = z.output<typeof versionList>;

export const reads = named(
  'Reads',
  z.object({
    viewsLeft: count.describe('0 once the paste is gone for any reason.'),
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
    code: z.enum(Object.keys(STATUS) as ErrorCode[]).describe('What went wrong, for programs.'),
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
    retryAfter: z.int().min(1).optional().describe('Seconds until that window ends.'),
  }),
);
export type Problem = z.output<typeof problem>;
