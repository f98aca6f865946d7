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

function parseJson(bytes: Uint8Array): unknown {
  if (bytes.length === 0) return {};
  try {
    return JSON.parse(decodeText(bytes, detectCharset(bytes) ?? 'utf-8'));
  } catch {
    throw invalidField('body', 'expected a JSON object.');
  }
}

/** Whatever its Content-Type says, since curl labels JSON a form unless told otherwise. */
export async function readJson<Schema extends z.ZodType>(context: Context, schema: Schema) {
  return parseFields(schema, parseJson(await readSmallBody(context)));
}

export function readQuery<Schema extends z.ZodType>({ url }: Context, schema: Schema) {
  return parseFields(schema, Object.fromEntries(queryOf(url)));
}
