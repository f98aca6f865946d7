import type { z } from 'zod';
import { invalidField } from '../errors';

/** A name that a stranger chose is echoed only if it is plainly harmless. */
export function shownName(name: unknown, otherwise: string): string {
  return typeof name === 'string' && /^[\w-]{1,40}$/.test(name) ? name : otherwise;
}

/** Validates, or refuses with the first field that is wrong and what that field takes. */
export function parseFields<Schema extends z.ZodType>(
  schema: Schema,
  input: unknown,
): z.output<Schema> {
  const result = schema.safeParse(input);
  if (result.success) return result.data;
  const [issue] = result.error.issues;
  if (issue?.code === 'unrecognized_keys')
    throw invalidField(shownName(issue.keys[0], 'body'), 'unknown field.');
  throw invalidField(
    shownName(issue?.path[0], 'body'),
    issue?.message.replace(/^Invalid input: /, '') ?? 'not understood.',
  );
}
