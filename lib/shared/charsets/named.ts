import { decodeText } from './decode-text';
import { isWide } from './names';
import {
  HEAD_BYTES,
  isCleanWideText,
  isUtf8Text,
  looksBinary,
  markedCharset,
  unicodeCharset,
} from './unicode';

/**
 * The encoding of bytes that their sender says are in `charset`, or null if they are binary all the
 * same. A byte order mark outranks the name, as it does in the browser that will show them.
 */
export function namedCharset(bytes: Uint8Array, charset: string): string | null {
  const head = decodeText(bytes.subarray(0, HEAD_BYTES), charset);
  const marked = markedCharset(bytes);
  if (marked) return marked;
  if (!isWide(charset)) return !looksBinary(head) || isUtf8Text(bytes) ? charset : null;
  // Plain ASCII reads as valid UTF-16 too, and under that name would pass every check unread.
  if (!bytes.includes(0) && isUtf8Text(bytes)) return 'utf-8';
  return isCleanWideText(head) ? charset : unicodeCharset(bytes);
}
