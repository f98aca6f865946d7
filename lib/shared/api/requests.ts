// What the calls on request links take and give.
import { z } from 'zod';
import { MAX_NOTE_CHARACTERS, MAX_REQUEST_USES, MAX_TITLE_CHARACTERS } from '../limits';
import { EXPIRY_NOTE, expirySchema, oneLine, optional } from '../paste/paste-options';
import { count, createdPaste, expiresAt, named, pageOf, textOrNull, time } from './api-types';

const USES_EXPECTED = `expected a whole number from 1 to ${MAX_REQUEST_USES}.`;
const BYTES_EXPECTED = 'expected a whole number of bytes, from 1.';

/** It is printed in terminals too, so the only control characters left are tabs and line feeds. */
const note = z
  .string('expected text.')
  .overwrite((text) => text.replace(/\r\n?/g, '\n').trim())
  .refine(
    (text) => [...text].length <= MAX_NOTE_CHARACTERS,
    `expected at most ${MAX_NOTE_CHARACTERS} characters.`,
  )
  .refine((text) => !/(?![\t\n])[\p{Cc}\p{Cs}]/u.test(text), 'expected no control characters.')
  .meta({ maxLength: MAX_NOTE_CHARACTERS });

export const newRequestSchema = z.strictObject({
  title: oneLine(MAX_TITLE_CHARACTERS)
    .refine((title) => title.trim() !== '', 'expected a title.')
    .describe('What you are asking for. The sender sees it.'),
  note: note.nullish().describe('More on what to send. It may have several lines.'),
  expires: optional(expirySchema.nullable()).describe(
    `How long the link works. ${EXPIRY_NOTE} The default is \`7d\`.`,
  ),
  maxUses: z
    .int(USES_EXPECTED)
    .min(1, USES_EXPECTED)
    .max(MAX_REQUEST_USES, USES_EXPECTED)
    .nullish()
    .describe('How many pastes it takes. The default is 1.'),
  maxBytes: z
    .int(BYTES_EXPECTED)
    .min(1, BYTES_EXPECTED)
    .nullish()
    .describe("The largest paste that it takes. The default is the site's limit for an account."),
});
export type NewRequest = z.output<typeof newRequestSchema>;

const request = z.object({
  id: z.string(),
  url: z.url().describe('Its page. curl can also post a paste to it.'),
  title: z.string(),
  note: textOrNull,
  maxBytes: count,
  expiresAt,
});

export const ownRequest = named(
  'OwnRequest',
  request.extend({
    state: z.enum(['open', 'used', 'closed', 'expired']),
    maxUses: count,
    uses: count.describe('How many pastes it has taken, withdrawn ones included.'),
    createdAt: time,
  }),
);
export type OwnRequest = z.output<typeof ownRequest>;

export const requestList = named('RequestList', pageOf(ownRequest));
export type RequestList = z.output<typeof requestList>;

export const openRequest = named(
  'OpenRequest',
  request.extend({
    owner: z.string().describe('The username of the only account that can read what is sent.'),
    keptFor: z.string().describe('The longest that a paste is kept, such as `30d`.'),
  }),
);
export type OpenRequest = z.output<typeof openRequest>;

export const sentPaste = named(
  'SentPaste',
  createdPaste.pick({ id: true, deleteToken: true, warnings: true, redacted: true }),
);
export type SentPaste = z.output<typeof sentPaste>;
