import { isUtf8 } from 'node:buffer';
import { invalidField } from '@/lib/shared/errors';
import {
  MAX_IDEMPOTENCY_KEY_CHARACTERS,
  MAX_PASSWORD_BYTES,
  MIN_IDEMPOTENCY_KEY_CHARACTERS,
} from '@/lib/shared/limits';
import { shownName } from '@/lib/shared/parse-fields';
import { PASSWORD_HEADER } from '@/lib/shared/password-header';

export function passwordOf({ headers }: Request): string | null {
  const header = headers.get(PASSWORD_HEADER);
  if (header === null) return null;
  // An empty one is likely an unset variable in a script, and must not make an open paste.
  if (header.length === 0 || header.length > MAX_PASSWORD_BYTES) {
    throw invalidField(PASSWORD_HEADER, `expected 1 to ${MAX_PASSWORD_BYTES} bytes.`);
  }
  // Headers arrive as one character for each byte. Some clients send Latin-1, not UTF-8.
  const bytes = Buffer.from(header, 'latin1');
  return isUtf8(bytes) ? bytes.toString('utf8') : header;
}

export function idempotencyKeyOf({ headers }: Request): string | null {
  const key = headers.get('idempotency-key')?.replace(/^"(.*)"$/, '$1');
  if (key === undefined) return null;
  const [min, max] = [MIN_IDEMPOTENCY_KEY_CHARACTERS, MAX_IDEMPOTENCY_KEY_CHARACTERS];
  if (key.length >= min && key.length <= max) return key;
  throw invalidField('Idempotency-Key', `expected ${min} to ${max} characters, such as a UUID.`);
}

/** Only an explicit `true` counts, and anything else but `false` is refused. */
export function flagOf({ searchParams }: URL, name: string): boolean {
  const value = searchParams.get(name)?.toLowerCase() ?? 'false';
  if (value !== 'true' && value !== 'false') throw invalidField(name, 'expected true or false.');
  return value === 'true';
}

export function acceptsGzip(acceptEncoding: string | null | undefined): boolean {
  return /(?:^|,)\s*gzip\s*(?:,|$|;(?!\s*q\s*=\s*0(?:\.0*)?\s*(?:,|$)))/i.test(
    acceptEncoding ?? '',
  );
}

/**
 * Escapes that are not UTF-8 would otherwise turn silently into U+FFFD. One sent on purpose is
 * refused too: Next encodes the query afresh, so behind it the two look the same.
 */
export function queryOf({ searchParams }: URL): URLSearchParams {
  const [mangled] = [...searchParams].find(([, value]) => value.includes('\ufffd')) ?? [];
  if (mangled === undefined) return searchParams;
  throw invalidField(
    shownName(mangled, 'query'),
    'expected percent-encoded UTF-8, with no replacement character (U+FFFD).',
  );
}
