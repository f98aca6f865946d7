import { z } from 'zod';
import { MAX_FILE_NAME_BYTES, MAX_FILES, MAX_PASSWORD_BYTES } from '../limits';
import { pasteOptionsSchema } from '../paste/paste-options';

const text = z
  .string('expected text.')
  .refine((value) => value.isWellFormed(), 'expected text with no half of a surrogate pair.');

const content = {
  content: text.nullish().describe('The text. It is stored as UTF-8, and `charset` is ignored.'),
  contentBase64: z
    .string('expected text.')
    .nullish()
    .describe(
      'In place of `content`: exact bytes in base64, such as an image or text in another encoding.',
    ),
};

const { syntax, charset } = pasteOptionsSchema.shape;
const unlessNull = <Schema extends z.ZodType>(schema: Schema) =>
  z.preprocess((value) => value ?? undefined, schema).optional();

const file = z.strictObject(
  {
    name: z
      .string('expected a name for each file.')
      .describe(
        `A relative path of up to ${MAX_FILE_NAME_BYTES} bytes, with \`/\` between folders.`,
      ),
    ...content,
    syntax: unlessNull(syntax).describe('The default is from the name, or else detected.'),
    charset: unlessNull(charset).describe(
      'The encoding of `contentBase64`. The default is to detect it.',
    ),
  },
  'expected an object for each file.',
);

/** All of a JSON create but its options, which are read as those of a query are. */
export const jsonContentSchema = z.object(
  {
    ...content,
    files: z
      .array(file, 'expected a list of files.')
      .nullish()
      .describe(
        `Up to ${MAX_FILES} files. A list of one makes an ordinary paste, titled by its name. An encrypted paste has its files inside its envelope instead.`,
      ),
    password: text
      .refine(
        (value) => value !== '' && new TextEncoder().encode(value).length <= MAX_PASSWORD_BYTES,
        `expected 1 to ${MAX_PASSWORD_BYTES} bytes.`,
      )
      .nullish()
      .describe(
        `A password that readers must give, of up to ${MAX_PASSWORD_BYTES} bytes on one line. Spaces at its ends are dropped.`,
      ),
  },
  'expected a JSON object.',
);

export const jsonPasteSchema = jsonContentSchema
  .extend(pasteOptionsSchema.shape)
  .meta({ minProperties: 1 });
export type JsonContent = z.output<typeof jsonContentSchema>;
