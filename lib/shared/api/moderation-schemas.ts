// The bodies and queries that reports and moderation take.
import { z } from 'zod';
import { pagingSchema, usernameSchema } from './account-schemas';
import {
  MAX_REASON_CHARACTERS,
  MAX_REPORT_CHARACTERS,
  MAX_USERNAME_CHARACTERS,
  REPORTS_SHOWN,
} from '../limits';
import { isPasteId } from '../paste/paste-id';
import { oneLine, optional } from '../paste/paste-options';
import { TAKEDOWN_SOURCES } from './moderation-types';
import { REPORT_REASON_NAMES } from './report-reasons';

const REPORT_REASONS = Object.keys(REPORT_REASON_NAMES);

/** The most that one visitor's repeats of a report can add up to. */
export const MAX_KEPT_DETAILS_CHARACTERS = 5 * MAX_REPORT_CHARACTERS;

const flag = z.boolean('expected true or false.').default(false);
const reason = oneLine(MAX_REASON_CHARACTERS).refine(
  (text) => text.trim() !== '',
  'expected a reason.',
);

export const sha256Schema = z
  .string('expected text.')
  .trim()
  .toLowerCase()
  .regex(/^[0-9a-f]{64}$/, 'expected 64 hexadecimal digits.');

const pasteId = z.string('expected text.').refine(isPasteId, 'expected the id of a paste.');

export const reportSchema = z.strictObject({
  reason: z.enum(REPORT_REASONS, `expected one of ${REPORT_REASONS.join(', ')}.`),
  details: optional(
    z
      .string('expected text.')
      .max(MAX_REPORT_CHARACTERS, `expected at most ${MAX_REPORT_CHARACTERS} characters.`)
      .refine((text) => !text.includes('\0') && text.isWellFormed(), 'expected text.'),
  ),
});
export type NewReport = z.output<typeof reportSchema>;

const seen = z
  .strictObject({ reason: reason.nullable(), legal: flag }, 'expected a reason and legal.')
  .optional()
  .describe(
    'The takedown as you last saw it, with a null `reason` for an active paste. If it has changed since, the call gets 400 with `field: "seen"`.',
  );

export const takedownSchema = z.strictObject({
  reason,
  legal: flag.describe('Its link then answers 451 instead of 410.'),
  blockHash: sha256Schema.optional().describe('A SHA-256 to block in the same transaction.'),
  allVersions: flag.describe('Also take down its other active versions.'),
  seen,
});
export type Takedown = Omit<z.output<typeof takedownSchema>, 'allVersions'>;

export const restoreSchema = z.strictObject({
  seen,
  allVersions: flag.describe('Also restore the versions that were taken down for the same reason.'),
});
export type Restore = Omit<z.output<typeof restoreSchema>, 'allVersions'>;

const searched = (max: number) => optional(z.string('expected text.').trim().pipe(oneLine(max)));
const name = searched(MAX_USERNAME_CHARACTERS).transform(
  (text) => text?.toLowerCase() || undefined,
);
const shaped = (shape: RegExp, expected: string) =>
  optional(z.string(expected).regex(shape, expected));

const takedownFilters = {
  id: shaped(/^\d{1,14}-[0-9a-f]{12}$/, 'expected the id of a takedown.').describe(
    'The id of one takedown.',
  ),
  source: optional(z.enum(TAKEDOWN_SOURCES, `expected one of ${TAKEDOWN_SOURCES.join(', ')}.`)),
  actor: name.describe('The username of the moderator who took it down or made the ban.'),
  banRef: shaped(/^[0-9a-f]{16}$/, 'expected the banRef of a ban or a takedown.').describe(
    'Only the takedowns of this ban.',
  ),
  reason: searched(MAX_REASON_CHARACTERS).describe('Any part of the reason, in any case.'),
  account: name.describe("The username of the paste's owner."),
  restorable: optional(
    z.enum(['true', 'false'], 'expected true or false.').transform((text) => text === 'true'),
  ),
  limit: pagingSchema.shape.limit,
  cursor: pagingSchema.shape.cursor,
};

export const takedownQuerySchema = z.strictObject(takedownFilters);
export type TakedownQuery = z.output<typeof takedownQuerySchema>;

/** So that no slip restores everything that was ever taken down. */
export const bulkRestoreSchema = takedownQuerySchema
  .extend({
    seenReason: optional(reason).describe(
      'The reason as you last saw it. A takedown that now has another stays down.',
    ),
  })
  .refine(({ id, banRef, account, reason }) => id || banRef || account || reason, {
    error: 'expected at least one of id, banRef, account and reason.',
  });
export type BulkRestore = z.output<typeof bulkRestoreSchema>;

const PLACE_EXPECTED = 'expected a whole number from 1.';
const place = z.int(PLACE_EXPECTED).min(1, PLACE_EXPECTED).default(1);

export const imageSchema = z.strictObject({
  file: place.describe('Which of several files, counted from 1.'),
});
export const previewSchema = imageSchema.extend({
  part: place.describe('Which 64 KiB of the text, counted from 1.'),
});
export type PreviewPlace = z.output<typeof previewSchema>;

const SEEN_EXPECTED = `expected the ids of up to ${REPORTS_SHOWN} reports.`;
export const dismissSchema = z.strictObject({
  seen: z
    .array(z.string(SEEN_EXPECTED).regex(/^[\w-]{1,36}$/, SEEN_EXPECTED), SEEN_EXPECTED)
    .max(REPORTS_SHOWN, SEEN_EXPECTED)
    .optional()
    .describe(
      `The ids of the reports that you saw. Newer reports stay open. A full list of ${REPORTS_SHOWN} also closes the older ones. Without this, all are closed.`,
    ),
});
export type Dismissal = z.output<typeof dismissSchema>;

export const blockSchema = z.strictObject({
  sha256: sha256Schema.describe("The SHA-256 of a paste's content, or of one of its files."),
  reason,
  pasteId: pasteId.optional().describe('A paste whose timeline should record the block.'),
});
export type Block = z.output<typeof blockSchema>;

export const importQuerySchema = z.strictObject({ reason });

const banTarget = {
  username: usernameSchema.optional(),
  address: z.union([z.ipv4(), z.ipv6()], 'expected an IP address.').optional(),
  pasteId: pasteId.optional().describe('Means the IP address that this paste was made from.'),
};
export type BanTarget = z.output<z.ZodObject<typeof banTarget>>;

const namesOne = ({ username, address, pasteId }: BanTarget) =>
  [username, address, pasteId].filter(Boolean).length === 1;
const ONE_EXPECTED = { error: 'expected exactly one of username, address and pasteId.' };

export const banTargetSchema = z.strictObject(banTarget).refine(namesOne, ONE_EXPECTED);

export const banSchema = z
  .strictObject({ ...banTarget, reason, endPastes: flag.describe('Take their pastes down too.') })
  .refine(namesOne, ONE_EXPECTED);
export type Ban = z.output<typeof banSchema>;

export const userQuerySchema = pagingSchema.extend({
  name: optional(oneLine(MAX_USERNAME_CHARACTERS)).describe('The start of a username.'),
});

export const auditQuerySchema = z.strictObject({
  format: optional(z.enum(['json', 'jsonl'], 'expected json or jsonl.')).describe(
    '`jsonl` returns one item on each line.',
  ),
});

/** ISO 8601 can name years that the database refuses, so a time is brought within 1970 to 9999. */
const LATEST_TIME = Date.UTC(9999, 11, 31);

export const auditExportSchema = z.strictObject({
  since: optional(
    z
      .union(
        [z.iso.date(), z.iso.datetime({ offset: true })],
        'expected a date or time in ISO 8601.',
      )
      .transform((text) => new Date(Math.min(Math.max(0, Date.parse(text)), LATEST_TIME))),
  ).describe('Start at this ISO 8601 date or time. The default is the whole record.'),
});
