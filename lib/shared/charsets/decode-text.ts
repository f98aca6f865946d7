// For the server and the command. The browser has components/browser/decode-text.ts.
import iconv from 'iconv-lite';
import { findCharset } from './names';

/** Older pastes may say `iso-8859-9`, which means Windows-1254 to a browser but not to iconv-lite. */
const codecOf = (charset: string) => findCharset(charset) ?? charset;

/** The text that some bytes show as: no byte order mark, and U+FFFD for what cannot be read. */
export function decodeText(bytes: Uint8Array, charset: string): string {
  return iconv.decode(bytes, codecOf(charset)).toWellFormed();
}

/** Like `decodeText`, for bytes that come in chunks. */
export function streamingDecoder(charset: string, { stripBOM = true } = {}) {
  return iconv.getDecoder(codecOf(charset), { stripBOM });
}
