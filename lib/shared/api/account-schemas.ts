// The bodies and queries that the account calls take.
import { z } from 'zod';
import {
  MAX_PASSWORD_BYTES,
  MAX_PASTES_PER_CALL,
  MAX_PREVIEWS_PER_CALL,
  MAX_SEARCH_CHARACTERS,
  MAX_SYNTAX_CHARACTERS,
  MAX_TITLE_CHARACTERS,
  MAX_TOKEN_NAME_CHARACTERS,
  MAX_USERNAME_CHARACTERS,
  MIN_ACCOUNT_PASSWORD_CHARACTERS,
} from '../limits';
import { isPasteId } from '../paste/paste-id';
import {
  expirySchema,
  oneLine,
  optional,
  pasteOptionsSchema,
  visibilitySchema,
} from '../paste/paste-options';

const MAX_EMAIL_CHARACTERS = 254;
const EXPIRY_NOTE = pasteOptionsSchema.shape.expires.description ?? '';

/** ASCII only, so that no name can pass for another. */
export const usernameSchema = z
  .string('expected text.')
  .trim()
  .toLowerCase()
  .regex(
    new RegExp(`^[a-z0-9][a-z0-9._-]{1,${MAX_USERNAME_CHARACTERS - 1}}$`),
    `expected 2 to ${MAX_USERNAME_CHARACTERS} letters, digits, dots, dashes or underscores, starting with a letter or digit.`,
  );

export const givenPassword = z
  .string('expected text.')
  .refine(
    (text) => new TextEncoder().encode(text).length <= MAX_PASSWORD_BYTES,
    `expected at most ${MAX_PASSWORD_BYTES} bytes.`,
  );

const newPassword = givenPassword
  .refine(
    (text) => [...text].length >= MIN_ACCOUNT_PASSWORD_CHARACTERS,
    `expected at least ${MIN_ACCOUNT_PASSWORD_CHARACTERS} characters.`,
  )
  .describe(
    `At least ${MIN_ACCOUNT_PASSWORD_CHARACTERS} characters, and at most ${MAX_PASSWORD_BYTES} bytes.`,
  );

const email = z
  .string('expected text.')
  .trim()
  .toLowerCase()
  .max(MAX_EMAIL_CHARACTERS, `expected at most ${MAX_EMAIL_CHARACTERS} characters.`)
  .regex(z.regexes.html5Email, 'expected an email address.');

const secret = z.string('expected text.').max(100, 'expected at most 100 characters.');
const pasteId = z.string().refine(isPasteId, 'expected paste ids.');
const upToACall = <Item extends z.ZodType>(item: Item) =>
  z
    .array(item, 'expected a list.')
    .max(MAX_PASTES_PER_CALL, `expected at most ${MAX_PASTES_PER_CALL} at a time.`);

export const signUpSchema = z.strictObject({
  username: usernameSchema.describe(
    `2 to ${MAX_USERNAME_CHARACTERS} ASCII letters, digits, dots, dashes or underscores, starting with a letter or digit. It is stored in lower case.`,
  ),
  password: newPassword,
  email: optional(email.nullable()),
  /** The link that makes the first admin is one too. */
  invite: optional(secret).describe('The part of an invitation link after `#`.'),
});
export type SignUp = z.output<typeof signUpSchema>;

export const newTokenSchema = z.strictObject({
  username: oneLine(100).optional(),
  password: givenPassword.optional(),
  name: oneLine(MAX_TOKEN_NAME_CHARACTERS)
    .refine((name) => name.trim() !== '', 'expected a name.')
    .describe('A name to recognise the token by.'),
  expires: optional(expirySchema).describe(`${EXPIRY_NOTE} The default is \`never\`.`),
  readOnly: z
    .boolean('expected true or false.')
    .default(false)
    .describe(
      'It can read, list and export, and revoke itself. It cannot use a view of a view-limited paste.',
    ),
  createOnly: z
    .boolean('expected true or false.')
    .optional()
    .describe(
      "It can only make pastes. To append to, edit or delete one, it needs that paste's delete token.",
    ),
});
export type TokenRequest = z.output<typeof newTokenSchema>;

export const defaultsSchema = z.strictObject({
  expires: expirySchema.nullable().default(null).describe(EXPIRY_NOTE),
  visibility: visibilitySchema.nullable().default(null),
});
export type Defaults = z.output<typeof defaultsSchema>;

const currentPassword = {
  password: givenPassword
    .optional()
    .describe(
      'Your current password. An account that has none leaves it out, and must call with the session cookie.',
    ),
};

export const confirmationSchema = z.strictObject(currentPassword);
export const passwordChangeSchema = z.strictObject({ ...currentPassword, newPassword });
export const emailChangeSchema = z.strictObject({
  ...currentPassword,
  email: email.nullable().describe('Null removes it.'),
});

export const forgotPasswordSchema = z.strictObject({
  login: oneLine(MAX_EMAIL_CHARACTERS)
    .transform((login) => login.trim().toLowerCase())
    .describe('A username or an email address.'),
});
export const resetPasswordSchema = z.strictObject({
  token: secret.describe('The part of the reset link after `#`.'),
  newPassword,
});

export const linkCheckSchema = z.strictObject({
  purpose: z.enum(['invite', 'reset', 'setup'], 'expected invite, reset or setup.'),
  token: secret.describe('The part of the link after `#`.'),
});
export type LinkCheck = z.output<typeof linkCheckSchema>;

export const userChangeSchema = z.strictObject({
  role: z.enum(['user', 'moderator', 'admin'], 'expected user, moderator or admin.').optional(),
  banned: z.boolean('expected true or false.').optional(),
});
export type UserChange = z.output<typeof userChangeSchema>;

export const bulkDeleteSchema = z.strictObject({ ids: upToACall(pasteId) });
export const claimSchema = z.strictObject({
  pastes: upToACall(z.object({ id: pasteId, deleteToken: secret })),
});

const LIMIT_EXPECTED = `expected a number from 1 to ${MAX_PASTES_PER_CALL}.`;

const queryFlag = optional(
  z.enum(['true', 'false'], 'expected true or false.').transform((value) => value === 'true'),
);

/** Spaces around a search are a slip of the hand, and spaces alone are no search. */
const searched = (maxCharacters: number) =>
  z.preprocess(
    (value) => (typeof value === 'string' ? value.trim() || undefined : value),
    oneLine(maxCharacters).optional(),
  );

export const pagingSchema = z.strictObject({
  limit: optional(
    z.coerce
      .number(LIMIT_EXPECTED)
      .int(LIMIT_EXPECTED)
      .min(1, LIMIT_EXPECTED)
      .max(MAX_PASTES_PER_CALL, LIMIT_EXPECTED),
  ).describe('How many items to return. The default is 50.'),
  cursor: optional(secret).describe('The `nextCursor` of the previous page.'),
});

export const pastePagingSchema = pagingSchema.extend({
  preview: queryFlag.describe(
    `Add \`firstLines\` to each paste. A list then has at most ${MAX_PREVIEWS_PER_CALL} pastes on a page.`,
  ),
});

export const listQuerySchema = pastePagingSchema.extend({
  q: searched(MAX_SEARCH_CHARACTERS).describe(
    'Words that must all be in its text, title or file names, in any case. Each paste then has an `excerpt`.',
  ),
  title: searched(MAX_TITLE_CHARACTERS).describe(
    "Text to find anywhere in the title or any file's name. Case and surrounding spaces are ignored.",
  ),
  syntax: optional(oneLine(MAX_SYNTAX_CHARACTERS)).describe('A language, alias or extension.'),
  visibility: optional(visibilitySchema),
  request: optional(
    z
      .string()
      .refine((id) => id === 'any' || isPasteId(id), 'expected the id of a request link, or any.'),
  ).describe(
    'Only pastes that arrived through the request link with this id, or with `any`, through any of your links.',
  ),
  ended: queryFlag.describe(
    'List instead the view-limited pastes that were used up or expired in the last 90 days. They have no title.',
  ),
  unfinished: queryFlag.describe('List instead the uploads that were reserved and not completed.'),
});
export type ListQuery = z.output<typeof listQuerySchema>;

const SIZE_EXPECTED = 'expected the size of the file, as a whole number of bytes.';

/** The rest are the options of a paste, checked as they are in a query. */
export const reserveSchema = z
  .object({
    size: z.int(SIZE_EXPECTED).min(0, SIZE_EXPECTED).describe("The file's exact size in bytes."),
  })
  .catchall(z.union([z.string(), z.boolean(), z.null()], 'expected text, true or false.'));
