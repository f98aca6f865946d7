// The outside of an encrypted paste: all that the server can see. docs/encryption.md has the format.
import { toBase64Url } from './base64url';

/** "PWE", then the format's version. */
export const ENVELOPE_MAGIC = Uint8Array.of(0x50, 0x57, 0x45, 1);
export const KEY_CHECK_BYTES = 16;
export const IV_BYTES = 12;
export const TAG_BYTES = 16;
export const HEADER_BYTES = ENVELOPE_MAGIC.length + KEY_CHECK_BYTES + IV_BYTES;

export interface Envelope {
  /** Everything before the ciphertext, which the cipher authenticates too. */
  header: Uint8Array<ArrayBuffer>;
  keyCheck: string;
  iv: Uint8Array<ArrayBuffer>;
  ciphertext: Uint8Array<ArrayBuffer>;
}

export function parseEnvelope(bytes: Uint8Array<ArrayBuffer>): Envelope | null {
  if (bytes.length <= HEADER_BYTES + TAG_BYTES) return null;
  if (!ENVELOPE_MAGIC.every((byte, at) => bytes[at] === byte)) return null;
  const ivAt = HEADER_BYTES - IV_BYTES;
  return {
    header: bytes.subarray(0, HEADER_BYTES),
    keyCheck: toBase64Url(bytes.subarray(ENVELOPE_MAGIC.length, ivAt)),
    iv: bytes.subarray(ivAt, HEADER_BYTES),
    ciphertext: bytes.subarray(HEADER_BYTES),
  };
}
