// End-to-end encryption, through WebCrypto alone. docs/encryption.md has the format.
import { fromBase64Url, toBase64Url } from './base64url';
import { findCharset } from '../charsets/names';
import {
  ENVELOPE_MAGIC,
  HEADER_BYTES,
  IV_BYTES,
  KEY_CHECK_BYTES,
  parseEnvelope,
  TAG_BYTES,
} from './envelope';

const KEY_BYTES = 32;
const LENGTH_BYTES = 2;
const encoder = new TextEncoder();

/** What the server is not told about an encrypted paste. */
export interface SealedDetails {
  title: string | null;
  fileName?: string;
  syntax: string | null;
  charset: string;
  /** The bytes are the ZIP of several files, which is what a reader that ignores this gets. */
  files?: true;
}

export interface OpenedPaste extends SealedDetails {
  bytes: Uint8Array<ArrayBuffer>;
}

/** Browsers offer WebCrypto only to pages on HTTPS or localhost. */
export function canEncrypt(): boolean {
  return globalThis.crypto?.subtle !== undefined;
}

/** Two independent values come from the link's key, so the public one says nothing of the other. */
async function derive(key: string) {
  const raw = fromBase64Url(key);
  if (raw?.length !== KEY_BYTES) return null;
  const material = await crypto.subtle.importKey('raw', raw, 'HKDF', false, [
    'deriveBits',
    'deriveKey',
  ]);
  const hkdf = (purpose: string) => ({
    name: 'HKDF',
    hash: 'SHA-256',
    salt: new Uint8Array(),
    info: encoder.encode(`pastewell v1 ${purpose}`),
  });
  const [check, cipherKey] = await Promise.all([
    crypto.subtle.deriveBits(hkdf('key check'), material, KEY_CHECK_BYTES * 8),
    crypto.subtle.deriveKey(hkdf('encryption'), material, { name: 'AES-GCM', length: 256 }, false, [
      'encrypt',
      'decrypt',
    ]),
  ]);
  return { check: new Uint8Array(check), cipherKey };
}

function join(...parts: Uint8Array[]): Uint8Array<ArrayBuffer> {
  const whole = new Uint8Array(parts.reduce((sum, part) => sum + part.length, 0));
  let at = 0;
  for (const part of parts) {
    whole.set(part, at);
    at += part.length;
  }
  return whole;
}

function encodeDetails({ title, syntax, charset, fileName, files }: SealedDetails): Uint8Array {
  const json = encoder.encode(JSON.stringify({ title, syntax, charset, fileName, files }));
  if (json.length > 0xffff) throw new RangeError('The title is too long to encrypt.');
  return join(Uint8Array.of(json.length >> 8, json.length & 0xff), json);
}

/** Whoever made the link wrote these, so nothing about them is taken on trust. */
function decodeDetails(json: Uint8Array): SealedDetails {
  const parsed: Record<string, unknown> = Object(JSON.parse(new TextDecoder().decode(json)));
  const text = (value: unknown) => (typeof value === 'string' ? value : null);
  return {
    title: text(parsed.title),
    fileName: text(parsed.fileName) ?? undefined,
    syntax: text(parsed.syntax),
    charset: findCharset(text(parsed.charset) ?? '') ?? 'utf-8',
    ...(parsed.files === true && { files: true }),
  };
}

/** How many bytes encryption adds to a paste, all of which count towards its size limit. */
export function encryptionOverhead(details: SealedDetails): number {
  return HEADER_BYTES + encodeDetails(details).length + TAG_BYTES;
}

/** The key belongs in the link's fragment and nowhere else. Only a new version is given one. */
export async function encryptPaste(
  paste: OpenedPaste,
  key = toBase64Url(crypto.getRandomValues(new Uint8Array(KEY_BYTES))),
): Promise<{ key: string; envelope: Uint8Array<ArrayBuffer> }> {
  const derived = await derive(key);
  if (!derived) throw new Error('The key is not well formed.');
  const iv = crypto.getRandomValues(new Uint8Array(IV_BYTES));
  const header = join(ENVELOPE_MAGIC, derived.check, iv);
  const ciphertext = await crypto.subtle.encrypt(
    { name: 'AES-GCM', iv, additionalData: header },
    derived.cipherKey,
    join(encodeDetails(paste), paste.bytes),
  );
  return { key, envelope: join(header, new Uint8Array(ciphertext)) };
}

/** Checks a key against a paste's metadata, so that a wrong one never burns the paste. */
export async function keyMatches(key: string, keyCheck: string): Promise<boolean> {
  const derived = await derive(key);
  return derived !== null && toBase64Url(derived.check) === keyCheck;
}

/** Null when the key is wrong or the envelope is damaged. */
export async function decryptPaste(
  bytes: Uint8Array<ArrayBuffer>,
  key: string,
): Promise<OpenedPaste | null> {
  const envelope = parseEnvelope(bytes);
  const derived = await derive(key);
  if (!envelope || !derived) return null;
  try {
    const plain = await crypto.subtle.decrypt(
      { name: 'AES-GCM', iv: envelope.iv, additionalData: envelope.header },
      derived.cipherKey,
      envelope.ciphertext,
    );
    const bodyAt = LENGTH_BYTES + new DataView(plain).getUint16(0);
    const details = decodeDetails(new Uint8Array(plain, LENGTH_BYTES, bodyAt - LENGTH_BYTES));
    return { ...details, bytes: new Uint8Array(plain, bodyAt) };
  } catch {
    return null;
  }
}
