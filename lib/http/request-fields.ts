import { isUtf8 } from 'node:buffer';
import { LRUCache } from 'lru-cache';
import Negotiator from 'negotiator';
import { invalidField } from '@/lib/shared/errors';
import {
  MAX_IDEMPOTENCY_KEY_CHARACTERS,
  MAX_PASSWORD_BYTES,
  MIN_IDEMPOTENCY_KEY_CHARACTERS,
} from '@/lib/shared/limits';
import { shownName } from '@/lib/shared/api/parse-fields';
import { PASSWORD_HEADER } from '@/lib/shared/api/password-header';

/** The API's own request headers, with their descriptions. */
export const HEADERS = {
  'Idempotency-Key': `${MIN_IDEMPOTENCY_KEY_CHARACTERS} to ${MAX_IDEMPOTENCY_KEY_CHARACTERS} characters. For 24 hours, the same request with the same key returns the first reply and makes no second paste. Use a random key, because that reply has the delete token.`,
  'X-Delete-Token':
    'The `deleteToken` that was returned when the paste was made. Its owner needs none.',
  [PASSWORD_HEADER]: `The paste's password: 1 to ${MAX_PASSWORD_BYTES} bytes of UTF-8.`,
};

export const deleteTokenOf = ({ headers }: Request) => headers.get('x-delete-token');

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

/** Nearly all clients send one of a few values. */
const gzipAnswers = new LRUCache<string, boolean>({
  max: 64,
  memoMethod: (header) =>
    new Negotiator({ headers: { 'accept-encoding': header } })
      .encodings()
      .some((name) => name.toLowerCase() === 'gzip'),
});

/** Only a client that names gzip gets it, and not one that sends a wildcard. */
export function acceptsGzip(acceptEncoding: string | null | undefined): boolean {
  return acceptEncoding
    ? (gzipAnswers.get(acceptEncoding) ?? gzipAnswers.memo(acceptEncoding))
    : false;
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
