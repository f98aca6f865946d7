import type { z } from 'zod';
import { decodeText } from '@/lib/shared/charsets/decode-text';
import { detectCharset } from '@/lib/shared/charsets/detect-charset';
import { invalidField, isPastewellError, PastewellError } from '@/lib/shared/errors';
import { parseFields } from '@/lib/shared/api/parse-fields';
import { formatSize, KIB } from '@/lib/shared/units/size';
import { withBody } from './read-body';
import { queryOf } from './request-fields';
import type { Context } from './context';

const MAX_SMALL_BODY_BYTES = 32 * KIB;
const [QUOTE, BACKSLASH, SPACE] = [0x22, 0x5c, 0x20];

/** The body of any request that is not itself a paste. */
export function readSmallBody(context: Context): Promise<Uint8Array<ArrayBuffer>> {
  const limit = MAX_SMALL_BODY_BYTES;
  const budget = context.services.budgets.smallBodyBytes;
  return withBody(context, limit, async (bytes) => bytes, budget).catch((error: unknown) => {
    if (!isPastewellError(error) || error.code !== 'too_large') throw error;
    throw new PastewellError(
      'too_large',
      `The body of this request is over its limit of ${formatSize(limit)}.`,
      { limit },
    );
  });
}

/** Parsing takes time and memory for each value, and outside its strings a body needs few. */
function isTooIntricate(json: string): boolean {
  let [outside, inString] = [0, false];
  for (let at = 0; at < json.length && outside <= MAX_SMALL_BODY_BYTES; at++) {
    const code = json.charCodeAt(at);
    if (code === QUOTE) inString = !inString;
    if (!inString && code > SPACE) outside++;
    else if (code === BACKSLASH) at++;
  }
  return outside > MAX_SMALL_BODY_BYTES;
}

export function parseJson(bytes: Uint8Array): unknown {
  if (bytes.length === 0) return {};
  const json = decodeText(bytes, detectCharset(bytes) ?? 'utf-8');
  if (isTooIntricate(json)) throw invalidField('body', 'it has too many values.');
  try {
    return JSON.parse(json);
  } catch {
    throw invalidField(
      'body',
      'expected a JSON object, and this is not valid JSON. Check for a stray comma, or an unescaped quote or line break.',
    );
  }
}

/** Whatever its Content-Type says, since curl labels JSON a form unless told otherwise. */
export async function readJson<Schema extends z.ZodType>(context: Context, schema: Schema) {
  return parseFields(schema, parseJson(await readSmallBody(context)));
}

export function readQuery<Schema extends z.ZodType>({ url }: Context, schema: Schema) {
  return parseFields(schema, Object.fromEntries(queryOf(url)));
}
