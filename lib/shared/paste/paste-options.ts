import { z } from 'zod';
import { EXPECTED_CHARSET, findCharset } from '../charsets/names';
import { parseExpiry } from '../units/duration';
import { invalidField } from '../errors';
import { MAX_SYNTAX_CHARACTERS, MAX_TITLE_CHARACTERS, MAX_VIEWS } from '../limits';
import { parseFields, shownName } from '../api/parse-fields';
import { EXPECTED_LEVEL, REDACTION_LEVELS } from '../redaction/levels';
import { isPasteId } from './paste-id';

const word = z.string().trim().toLowerCase();

const flag = word
  .pipe(z.enum(['true', 'false'], 'expected true or false.'))
  .transform((value) => value === 'true')
  .default(false);

/** Forms and scripts send an empty value for an option that they leave alone. */
export function optional<T extends z.ZodType>(schema: T) {
  return z.preprocess((value) => (value === '' ? undefined : value), schema.optional());
}

export const EXPIRY_NOTE =
  'A number and `s`, `m`, `h`, `d`, `w`, `mo` or `y`, from `1s` to `1y`, or `never`.';

export const expirySchema = z.string().transform((text, context) => {
  const parsed = parseExpiry(text);
  if ('ms' in parsed) return parsed.ms;
  context.addIssue(parsed.problem);
  return z.NEVER;
});

const charsetSchema = z.string().transform((label, context) => {
  const charset = findCharset(label);
  if (charset) return charset;
  context.addIssue(EXPECTED_CHARSET);
  return z.NEVER;
});

export const visibilitySchema = word.pipe(
  z.enum(
    ['public', 'unlisted', 'members', 'private'],
    'expected members, public, unlisted or private.',
  ),
);

export function oneLine(maxCharacters: number) {
  return z
    .string('expected text.')
    .refine(
      (text) => [...text].length <= maxCharacters,
      `expected at most ${maxCharacters} characters.`,
    )
    .refine(
      (text) => !/[\p{Cc}\p{Cs}\p{Zl}\p{Zp}]/u.test(text),
      'expected one line, with no control characters.',
    )
    .meta({ maxLength: maxCharacters });
}

const VIEWS_EXPECTED = `expected a whole number from 1 to ${MAX_VIEWS}.`;

const viewLimit = z.preprocess(
  (value) => (typeof value === 'string' && /^\s*\d{1,9}\s*$/.test(value) ? Number(value) : value),
  z.int(VIEWS_EXPECTED).min(1, VIEWS_EXPECTED).max(MAX_VIEWS, VIEWS_EXPECTED),
);

const pasteId = z.string().refine(isPasteId, 'expected the id of a paste.');

export const pasteOptionsSchema = z.object({
  expires: optional(expirySchema).describe(EXPIRY_NOTE),
  visibility: optional(visibilitySchema).describe(
    "`unlisted` is for anyone with the link, `members` for any account with it, and `private` for its owner. The default is the account's, or else `unlisted`.",
  ),
  syntax: optional(
    z.string().max(MAX_SYNTAX_CHARACTERS, `expected at most ${MAX_SYNTAX_CHARACTERS} characters.`),
  ).describe(
    'A language, alias or extension. An unknown one means plain text. By default it comes from the title, or else the file name, or else is detected.',
  ),
  title: optional(oneLine(MAX_TITLE_CHARACTERS)).describe(
    'One line. The default is the file name.',
  ),
  fileName: optional(oneLine(MAX_TITLE_CHARACTERS)).describe(
    "The name that a download gets. The default is the title or id, with the language's extension if it has none.",
  ),
  charset: optional(charsetSchema).describe(
    "The text's encoding, such as `windows-1250`. The default is to detect it. A byte order mark overrides it.",
  ),
  maxViews: optional(viewLimit).describe(
    'It can be read only this many times, and is then erased.',
  ),
  burn: flag.describe('It can be read only once: the same as `maxViews=1`.'),
  encrypted: flag.describe(
    'The body is an encrypted envelope. Leave out `title`, `fileName`, `syntax` and `charset`, which go inside it.',
  ),
  allowSecrets: flag.describe('Save a public paste even if it seems to hold a credential.'),
  redact: optional(word.pipe(z.enum(REDACTION_LEVELS, EXPECTED_LEVEL))).describe(
    'What to mask before the text is stored: credentials (`secrets`), IP addresses, emails and home folders (`personal`), or `all`.',
  ),
  forkOf: optional(pasteId).describe(
    'The id of the paste that it is based on. It is kept only if that one is public, with no password, view limit or encryption.',
  ),
  revises: optional(pasteId).describe(
    'The id of the paste to edit. This becomes its next [version](#versions), with the same owner, visibility, password and expiry.',
  ),
});

export type PasteOptions = z.output<typeof pasteOptionsSchema>;

export const OPTION_NAMES = Object.keys(pasteOptionsSchema.shape);

/** An unknown option is refused: ignoring a misspelt `burn` would publish more than was meant. */
function refuseUnknown(name: string): never {
  if (name.toLowerCase() === 'password') {
    throw invalidField('password', 'send it in the X-Paste-Password header, which is not logged.');
  }
  throw invalidField(
    shownName(name, 'query'),
    `unknown option. The options are ${OPTION_NAMES.join(', ')}.`,
  );
}

export function parsePasteOptions(fields: Iterable<[string, string]>): PasteOptions {
  const values: Record<string, string> = {};
  for (const [name, value] of fields) {
    if (!OPTION_NAMES.includes(name)) refuseUnknown(name);
    if ((values[name] ??= value) !== value)
      throw invalidField(name, 'expected one value, not two.');
  }

  const options = parseFields(pasteOptionsSchema, values);

  const inTheClear = (['title', 'fileName', 'syntax', 'charset'] as const).find(
    (name) => options[name],
  );
  if (options.encrypted && inTheClear) {
    throw invalidField(
      inTheClear,
      'leave it out. In an encrypted paste, it goes inside the envelope.',
    );
  }
  if (options.encrypted && options.redact) {
    throw invalidField(
      'redact',
      'the server cannot read an encrypted paste. Mask the text before you encrypt it, as pastewell --redact does.',
    );
  }
  if (options.burn && (options.maxViews ?? 1) > 1)
    throw invalidField('maxViews', 'burn=true means one view. Send only one of the two.');
  return options.maxViews === undefined ? options : { ...options, burn: true };
}
