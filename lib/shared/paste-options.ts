import { z } from 'zod';
import { parseExpiry } from './duration';
import { invalidField } from './errors';
import { MAX_SYNTAX_CHARACTERS, MAX_TITLE_CHARACTERS } from './limits';
import { isPasteId } from './paste-id';

const word = z.string().trim().toLowerCase();

const flag = word
  .pipe(z.enum(['true', 'false'], 'expected true or false.'))
  .transform((value) => value === 'true')
  .default(false);

/** Forms and scripts send an empty value for an option that they leave alone. */
function optional<T extends z.ZodType>(schema: T) {
  return z.preprocess((value) => (value === '' ? undefined : value), schema.optional());
}

export const expirySchema = z.string().transform((text, context) => {
  const parsed = parseExpiry(text);
  if ('ms' in parsed) return parsed.ms;
  context.addIssue(parsed.problem);
  return z.NEVER;
});

const title = z
  .string()
  .refine(
    (text) => [...text].length <= MAX_TITLE_CHARACTERS,
    `expected at most ${MAX_TITLE_CHARACTERS} characters.`,
  )
  .refine(
    (text) => !/[\p{Cc}\p{Zl}\p{Zp}]/u.test(text),
    'expected one line, with no control characters.',
  );

const pasteOptionsSchema = z.object({
  expires: optional(expirySchema),
  visibility: optional(
    word.pipe(z.enum(['public', 'unlisted', 'private'], 'expected public, unlisted or private.')),
  ).transform((value) => value ?? 'unlisted'),
  syntax: optional(
    z.string().max(MAX_SYNTAX_CHARACTERS, `expected at most ${MAX_SYNTAX_CHARACTERS} characters.`),
  ),
  title: optional(title),
  burn: flag,
  encrypted: flag,
  allowSecrets: flag,
  forkOf: optional(z.string().refine(isPasteId, 'expected the id of a paste.')),
});

export type PasteOptions = z.output<typeof pasteOptionsSchema>;

const OPTION_NAMES = Object.keys(pasteOptionsSchema.shape);

/** An unknown option is refused: ignoring a misspelt `burn` would publish more than was meant. */
function refuseUnknown(name: string): never {
  if (name.toLowerCase() === 'password') {
    throw invalidField('password', 'send it in the X-Paste-Password header, which is not logged.');
  }
  const shown = /^[\w-]{1,40}$/.test(name) ? name : 'query';
  throw invalidField(shown, `unknown option. The options are ${OPTION_NAMES.join(', ')}.`);
}

export function parsePasteOptions(fields: Iterable<[string, string]>): PasteOptions {
  const values: Record<string, string> = {};
  for (const [name, value] of fields) {
    if (!OPTION_NAMES.includes(name)) refuseUnknown(name);
    if ((values[name] ??= value) !== value)
      throw invalidField(name, 'expected one value, not two.');
  }

  const result = pasteOptionsSchema.safeParse(values);
  if (!result.success) {
    const [issue] = result.error.issues;
    throw invalidField(String(issue?.path[0]), issue?.message ?? 'not understood.');
  }

  const inTheClear = (['title', 'syntax'] as const).find((name) => result.data[name]);
  if (result.data.encrypted && inTheClear) {
    throw invalidField(inTheClear, 'leave it out: an encrypted paste holds it in its ciphertext.');
  }
  return result.data;
}
