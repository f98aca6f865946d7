import { guessCharset } from './guess';
import { unicodeCharset } from './unicode';

/** The encoding that some bytes are text in, or null when they are not text. */
export function detectCharset(bytes: Uint8Array): string | null {
  return unicodeCharset(bytes) ?? guessCharset(bytes);
}
