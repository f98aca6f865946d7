import { decodeText } from '../decode-text';
import { isWide } from './names';
import { HEAD_BYTES, isUtf8Text, looksBinary, markedCharset } from './unicode';

/**
 * The encoding of bytes that their sender says are in `charset`, or null if they are binary all the
 * same. A byte order mark outranks the name, as it does in the browser that will show them.
 */
export function namedCharset(bytes: Uint8Array, charset: string): string | null {
  const head = decodeText(bytes.subarray(0, HEAD_BYTES), charset);
  // Read two or four bytes at a time, binary data has these in place of most controls.
  const controls = isWide(charset) ? head.replace(/[\p{Co}\ufffd]/gu, '\x01') : head;
  return markedCharset(bytes) ?? (!looksBinary(controls) || isUtf8Text(bytes) ? charset : null);
}
