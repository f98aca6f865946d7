// The bodies and queries that reports and moderation take.
import { z } from 'zod';
import { pagingSchema, usernameSchema } from './account-schemas';
import { MAX_REASON_CHARACTERS, MAX_REPORT_CHARACTERS, MAX_USERNAME_CHARACTERS } from './limits';
import { REPORT_REASONS, REPORTS_SHOWN } from './moderation-types';
import { isPasteId } from './paste-id';
import { oneLine, optional } from './paste-options';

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

export const takedownSchema = z.strictObject({ reason, legal: flag });
export type Takedown = z.output<typeof takedownSchema>;

const PART_FORM = 'expected a whole number from 1.';
export const previewSchema = z.strictObject({
  part: z.int(PART_FORM).min(1, PART_FORM).default(1),
});

const SEEN_FORM = `expected the ids of up to ${REPORTS_SHOWN} reports.`;
export const dismissSchema = z.strictObject({
  seen: z
    .array(z.string(SEEN_FORM).regex(/^[\w-]{1,36}$/, SEEN_FORM), SEEN_FORM)
    .max(REPORTS_SHOWN, SEEN_FORM)
    .optional(),
});
export type Dismissal = z.output<typeof dismissSchema>;

export const sha256Schema = z
  .string('expected text.')
  .trim()
  .toLowerCase()
  .regex(/^[0-9a-f]{64}$/, 'expected 64 hexadecimal digits.');

export const blockSchema = z.strictObject({ sha256: sha256Schema, reason });
export const importQuerySchema = z.strictObject({ reason });

export const banSchema = z
  .strictObject({
    username: usernameSchema.optional(),
    address: z.union([z.ipv4(), z.ipv6()], 'expected an IP address.').optional(),
    /** Stands for the address that made this paste. */
    pasteId: z.string().refine(isPasteId, 'expected the id of a paste.').optional(),
    reason,
    endPastes: flag,
  })
  .refine(
    ({ username, address, pasteId }) => [username, address, pasteId].filter(Boolean).length === 1,
    {
      error: 'expected exactly one of username, address and pasteId.',
    },
  );
export type Ban = z.output<typeof banSchema>;

export const userQuerySchema = pagingSchema.extend({
  /** The start of a username. */
  name: optional(oneLine(MAX_USERNAME_CHARACTERS)),
});

export const auditQuerySchema = z.strictObject({
  format: optional(z.enum(['json', 'jsonl'], 'expected json or jsonl.')),
});

export const auditExportSchema = z.strictObject({
  since: optional(
    z.union(
      [z.iso.date(), z.iso.datetime({ offset: true })],
      'expected a date or time in ISO 8601.',
    ),
  ),
});
