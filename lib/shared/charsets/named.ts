import { decodeText } from './decode-text';
import { isWide } from './names';
import { HEAD_BYTES, isCleanWideText, isUtf8Text, looksBinary, markedCharset } from './unicode';

/**
 * The encoding of bytes that their sender says are in `charset`, or null if they are binary all the
 * same. A byte order mark outranks the name, as it does in the browser that will show them.
 */
export function namedCharset(bytes: Uint8Array, charset: string): string | null {
  const head = decodeText(bytes.subarray(0, HEAD_BYTES), charset);
  const isText = isWide(charset) ? isCleanWideText(head) : !looksBinary(head);
  return markedCharset(bytes) ?? (isText || isUtf8Text(bytes) ? charset : null);
}
