import { z } from 'zod';
import type * as types from '@/lib/shared/moderation-types';
import { replyOf } from './json-schema';
import { goneReason, time, visibility } from './replies';

const count = z.int().min(0);
const textOrNull = z.string().nullable();

export const report = replyOf<types.Report>()(
  'Report',
  z.object({
    id: z.string(),
    pasteId: z.string(),
    source: z.string().describe('visitor, or the name of a scanner.'),
    reason: z.string().describe("A visitor's reason, or the rule that matched."),
    details: textOrNull,
    createdAt: time,
    resolvedAt: time.nullable(),
  }),
);

const moderatedPaste = replyOf<types.ModeratedPaste>()(
  'ModeratedPaste',
  z.object({
    id: z.string(),
    url: z.url(),
    state: z.enum(['live', 'held', 'uploading', ...goneReason.options]),
    visibility,
    burn: z.boolean(),
    passwordProtected: z.boolean(),
    encrypted: z.boolean(),
    title: textOrNull.describe('Null for a private, password or burn paste.'),
    sha256: textOrNull,
    size: count,
    owner: textOrNull.describe('A username.'),
    addressKnown: z.boolean().describe("Its creator's address can still be banned."),
    takedownReason: textOrNull,
    restorable: z.boolean(),
    erased: z.boolean(),
    createdAt: time,
    expiresAt: time.nullable(),
    eraseAt: time.nullable(),
  }),
);

export const queueItem = replyOf<types.QueueItem>()(
  'QueueItem',
  z.object({
    paste: moderatedPaste,
    openReports: count,
    reports: z.array(report).describe('The newest 20.'),
  }),
);

export const preview = replyOf<types.Preview>()(
  'Preview',
  z.object({
    title: textOrNull,
    sha256: textOrNull,
    text: textOrNull.describe('One part of it. Null for a binary file or an encrypted paste.'),
    part: z.int().min(1),
    parts: z.int().min(1),
    truncated: z.boolean().describe('More parts follow.'),
    imageType: textOrNull.describe('Set for a PNG, JPEG, GIF or WebP image.'),
  }),
);

export const auditItem = replyOf<types.AuditItem>()(
  'AuditItem',
  z.object({
    id: z.string(),
    at: time,
    subject: z.string().describe('The id of a paste, user or ban, or a blocked hash.'),
    action: z.string(),
    actor: z.string().describe('A username, or in brackets the part of the system that acted.'),
    detail: textOrNull,
  }),
);

export const addressBan = replyOf<types.AddressBan>()(
  'AddressBan',
  z.object({ id: z.string(), reason: z.string(), actor: z.string(), until: time }),
);

export const overview = replyOf<types.Overview>()(
  'Overview',
  z.object({
    days: z
      .array(z.object({ day: z.iso.date(), creates: count, takedowns: count, backlog: count }))
      .describe('The last 14 days in UTC, oldest first.'),
    scansBehind: z.boolean().describe('Anonymous pastes are being held until scanning catches up.'),
    busiest: z.array(
      z.object({ paste: moderatedPaste, fetches: count, addresses: count, polled: z.boolean() }),
    ),
  }),
);

export const importCounts = replyOf<types.ImportCounts>()(
  'ImportCounts',
  z.object({
    added: count,
    alreadyBlocked: count,
    skipped: count,
    firstSkippedLine: count.nullable(),
  }),
);

export const ownTakedown = replyOf<types.OwnTakedown>()(
  'OwnTakedown',
  z.object({ id: z.string(), title: textOrNull, reason: z.string(), legal: z.boolean(), at: time }),
);

export const deadLetter = replyOf<types.DeadLetter>()(
  'DeadLetter',
  z.object({
    id: z.string(),
    topic: z.string(),
    paste: z.string().describe('As the log refers to it, which is not its id.'),
    attempts: count,
    lastError: textOrNull,
    createdAt: time,
    deadAt: time,
  }),
);
