// The replies about reports and moderation. Browser code imports only the types.
import { z } from 'zod';
import { count, goneReason, named, type pageOf, textOrNull, time, visibility } from './api-types';
import { REPORTS_SHOWN } from '../limits';

export type Page<Item> = z.output<ReturnType<typeof pageOf<z.ZodType<Item>>>>;

/** A visitor's report, or a scanner's finding. */
export const report = named(
  'Report',
  z.object({
    id: z.string(),
    pasteId: z.string(),
    source: z.string().describe('`visitor`, or the name of a scanner.'),
    reason: z.string().describe("A visitor's reason, or the rule that matched."),
    details: textOrNull,
    files: z.array(z.int().min(1)).describe('Which of several files were flagged, counted from 1.'),
    createdAt: time,
    resolvedAt: time.nullable(),
  }),
);
export type Report = z.output<typeof report>;

const priorExpiresAt = time
  .nullable()
  .describe('The expiry that a restore gives back, even if it has passed. Null for none.');

/** What a moderator may know of a paste without looking into it. */
const moderatedPaste = named(
  'ModeratedPaste',
  z.object({
    id: z.string(),
    url: z.url(),
    state: z
      .enum(['live', 'held', 'uploading', ...goneReason.options])
      .describe(
        '`live` here means any active paste that can be read, whether or not it is sealed.',
      ),
    visibility,
    burn: z.boolean(),
    passwordProtected: z.boolean(),
    encrypted: z.boolean(),
    title: textOrNull.describe('Null for a private, members’, password or view-limited paste.'),
    sha256: textOrNull,
    size: count,
    fileCount: count.nullable().describe('Null unless the server knows that it has several files.'),
    revision: z.int().min(1).nullable().describe('Null for a paste that was never edited.'),
    keyCheck: textOrNull.describe('For an encrypted paste, tells whether a key is the right one.'),
    owner: textOrNull.describe('A username.'),
    addressKnown: z.boolean().describe('The IP address that it was made from can still be banned.'),
    takedownReason: textOrNull,
    restorable: z.boolean(),
    erased: z.boolean(),
    createdAt: time,
    expiresAt: time.nullable(),
    priorExpiresAt,
    eraseAt: time.nullable(),
  }),
);
export type ModeratedPaste = z.output<typeof moderatedPaste>;

export const queueItem = named(
  'QueueItem',
  z.object({
    paste: moderatedPaste,
    openReports: count,
    reports: z
      .array(report)
      .describe(`The newest ${REPORTS_SHOWN}. To dismiss them, send their ids as \`seen\`.`),
  }),
);
export type QueueItem = z.output<typeof queueItem>;

export const moderatedVersions = named(
  'ModeratedVersions',
  z.object({
    items: z.array(
      z.object({
        paste: moderatedPaste,
        reported: z.boolean().describe('It has a report or a finding, open or not.'),
      }),
    ),
  }),
);
export type ModeratedVersions = z.output<typeof moderatedVersions>;

export const preview = named(
  'Preview',
  z.object({
    title: textOrNull,
    files: z
      .array(z.object({ name: z.string(), size: count }))
      .nullable()
      .describe('Null unless it has several. The fields after `files` then describe one of them.'),
    file: z.int().min(1),
    sha256: textOrNull,
    text: textOrNull.describe(
      'One part of the text. Null for a binary file or an encrypted paste.',
    ),
    part: z.int().min(1),
    parts: z.int().min(1),
    truncated: z.boolean().describe('More parts follow.'),
    imageType: textOrNull.describe('Set for a PNG, JPEG, GIF or WebP image.'),
  }),
);
export type Preview = z.output<typeof preview>;

export const auditItem = named(
  'AuditItem',
  z.object({
    id: z.string(),
    at: time,
    subject: z
      .string()
      .describe(
        'The id of a paste, user or ban, or a blocked hash. A withheld id is replaced by a reference in brackets.',
      ),
    action: z.string(),
    actor: z.string().describe('A username, or in brackets the part of the system that acted.'),
    detail: textOrNull,
    banRef: textOrNull.describe('On a takedown, the ban that made it.'),
  }),
);
export type AuditItem = z.output<typeof auditItem>;

export const TAKEDOWN_SOURCES = ['moderator', 'ban', 'scanner', 'blocklist'] as const;
export type TakedownSource = (typeof TAKEDOWN_SOURCES)[number];

const takedownIds = {
  id: z.string().describe('The id of the takedown.'),
  pasteId: textOrNull.describe(
    'Null for a private, members’, password or view-limited paste that nobody has reported or flagged.',
  ),
};

export const takedownItem = named(
  'Takedown',
  z.object({
    ...takedownIds,
    title: moderatedPaste.shape.title,
    owner: moderatedPaste.shape.owner,
    actor: z
      .string()
      .describe('Who gave the reason: a username, `(scanner)`, `(operator)` or `(unknown)`.'),
    source: z.enum(TAKEDOWN_SOURCES).nullable().describe('Null once its audit entry is dropped.'),
    banRef: textOrNull.describe('The same for all the takedowns of one ban.'),
    reason: z.string(),
    legal: z.boolean(),
    at: time,
    restorable: z.boolean(),
    erased: z.boolean(),
    priorExpiresAt,
  }),
);
export type TakedownItem = z.output<typeof takedownItem>;

export const restoreResult = named(
  'RestoreResult',
  z.object({
    ...takedownIds,
    outcome: z
      .enum(['restored', 'expired', 'erased', 'deleted', 'legal', 'changed'])
      .describe(
        '`restored`: it can be read again. `expired`: the takedown is undone, but its expiry has passed. With the others it stays down, because it was `erased`, its author `deleted` it, the takedown is `legal`, or someone else `changed` the reason.',
      ),
  }),
);
export type RestoreResult = z.output<typeof restoreResult>;

export const banReach = named(
  'BanReach',
  z.object({
    pastes: count.describe('The active pastes that `endPastes` would take down.'),
    accounts: count.describe('How many accounts own some of them.'),
    sparedPastes: count.describe('Pastes of moderators and admins, which would stay up.'),
  }),
);
export type BanReach = z.output<typeof banReach>;

export const addressBan = named(
  'AddressBan',
  z.object({
    id: z.string(),
    banRef: textOrNull.describe('Finds its takedowns.'),
    reason: z.string(),
    actor: z.string(),
    until: time,
  }),
);
export type AddressBan = z.output<typeof addressBan>;

const busyPaste = z.object({
  paste: moderatedPaste,
  fetches: count.describe(
    'Requests that reached the server in this hour and the one before, page views included.',
  ),
  pageViews: count.describe('How many of those were for its page.'),
  addresses: count.describe('An estimate of how many IP addresses fetched it.'),
  polled: z
    .boolean()
    .describe(
      'It is small, and many IP addresses fetch its bytes again and again, as a botnet would.',
    ),
});
export type BusyPaste = z.output<typeof busyPaste>;

export const overview = named(
  'Overview',
  z.object({
    days: z
      .array(z.object({ day: z.iso.date(), creates: count, takedowns: count, backlog: count }))
      .describe('The last 14 days in UTC, oldest first.'),
    scansBehind: z.boolean().describe('Anonymous pastes are being held until scanning catches up.'),
    busiest: z.array(busyPaste),
  }),
);
export type Overview = z.output<typeof overview>;

export const importCounts = named(
  'ImportCounts',
  z.object({
    added: count,
    alreadyBlocked: count,
    skipped: count.describe('Lines with no SHA-256, apart from comments and blank lines.'),
    firstSkippedLine: count.nullable(),
  }),
);
export type ImportCounts = z.output<typeof importCounts>;

export const ownTakedown = named(
  'OwnTakedown',
  z.object({ id: z.string(), title: textOrNull, reason: z.string(), legal: z.boolean(), at: time }),
);
export type OwnTakedown = z.output<typeof ownTakedown>;

export const deadLetter = named(
  'DeadLetter',
  z.object({
    id: z.string(),
    topic: z.string(),
    paste: z.string().describe("The paste's reference in the log, which is not its id."),
    attempts: count,
    lastError: textOrNull,
    createdAt: time,
    deadAt: time,
  }),
);
export type DeadLetter = z.output<typeof deadLetter>;
