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
import { REPORT_REASON_NAMES } from './report-reasons';

const REPORT_REASONS = Object.keys(REPORT_REASON_NAMES);

const flag = z.boolean('expected true or false.').default(false);
const reason = oneLine(MAX_REASON_CHARACTERS).refine(
  (text) => text.trim() !== '',
  'expected a reason.',
);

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

export const takedownSchema = z.strictObject({
  reason,
  legal: flag.describe('Its link then answers 451, and not 410.'),
});
export type Takedown = z.output<typeof takedownSchema>;

const PART_EXPECTED = 'expected a whole number from 1.';
export const previewSchema = z.strictObject({
  part: z
    .int(PART_EXPECTED)
    .min(1, PART_EXPECTED)
    .default(1)
    .describe('Which 64 KiB of the text, counted from 1.'),
});

const SEEN_EXPECTED = `expected the ids of up to ${REPORTS_SHOWN} reports.`;
export const dismissSchema = z.strictObject({
  seen: z
    .array(z.string(SEEN_EXPECTED).regex(/^[\w-]{1,36}$/, SEEN_EXPECTED), SEEN_EXPECTED)
    .max(REPORTS_SHOWN, SEEN_EXPECTED)
    .optional()
    .describe(
      'The ids in the reports that you were given. Later ones stay open. Without it, all are closed.',
    ),
});
export type Dismissal = z.output<typeof dismissSchema>;

export const sha256Schema = z
  .string('expected text.')
  .trim()
  .toLowerCase()
  .regex(/^[0-9a-f]{64}$/, 'expected 64 hexadecimal digits.');

export const blockSchema = z.strictObject({
  sha256: sha256Schema.describe('Of the bytes as pasted.'),
  reason,
});
export const importQuerySchema = z.strictObject({ reason });

export const banSchema = z
  .strictObject({
    username: usernameSchema.optional(),
    address: z.union([z.ipv4(), z.ipv6()], 'expected an IP address.').optional(),
    pasteId: z
      .string()
      .refine(isPasteId, 'expected the id of a paste.')
      .optional()
      .describe('Stands for the address that made this paste.'),
    reason,
    endPastes: flag.describe('Take their pastes down too.'),
  })
  .refine(
    ({ username, address, pasteId }) => [username, address, pasteId].filter(Boolean).length === 1,
    {
      error: 'expected exactly one of username, address and pasteId.',
    },
  );
export type Ban = z.output<typeof banSchema>;

export const userQuerySchema = pagingSchema.extend({
  name: optional(oneLine(MAX_USERNAME_CHARACTERS)).describe('The start of a username.'),
});

export const auditQuerySchema = z.strictObject({
  format: optional(z.enum(['json', 'jsonl'], 'expected json or jsonl.')),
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
  ),
});
