import { z } from 'zod';
import { parseExpiry } from './duration';
import { invalidField } from './errors';
import { MAX_SYNTAX_CHARACTERS, MAX_TITLE_CHARACTERS } from './limits';
import { parseFields, shownName } from './parse-fields';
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

export const expirySchema = z.string().transform((text, context) => {
  const parsed = parseExpiry(text);
  if ('ms' in parsed) return parsed.ms;
  context.addIssue(parsed.problem);
  return z.NEVER;
});

export const visibilitySchema = word.pipe(
  z.enum(['public', 'unlisted', 'private'], 'expected public, unlisted or private.'),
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

export const pasteOptionsSchema = z.object({
  expires: optional(expirySchema),
  visibility: optional(visibilitySchema),
  syntax: optional(
    z.string().max(MAX_SYNTAX_CHARACTERS, `expected at most ${MAX_SYNTAX_CHARACTERS} characters.`),
  ),
  title: optional(oneLine(MAX_TITLE_CHARACTERS)),
  burn: flag,
  encrypted: flag,
  allowSecrets: flag,
  forkOf: optional(z.string().refine(isPasteId, 'expected the id of a paste.')),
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

  const inTheClear = (['title', 'syntax'] as const).find((name) => options[name]);
  if (options.encrypted && inTheClear) {
    throw invalidField(inTheClear, 'leave it out: an encrypted paste holds it in its ciphertext.');
  }
  return options;
}
