import { createCipheriv, createDecipheriv, hkdfSync } from 'node:crypto';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { decryptPaste, encryptionOverhead, encryptPaste, keyMatches } from './encryption';
import { parseEnvelope } from './envelope';

// The example in docs/encryption.md.
const KEY = 'AAECAwQFBgcICQoLDA0ODxAREhMUFRYXGBkaGxwdHh8';
const IV = Buffer.from('a0a1a2a3a4a5a6a7a8a9aaab', 'hex');
const DETAILS = { title: 'hi.py', syntax: 'python', charset: 'utf-8' };
const TEXT = 'print("hi")\n';
const ENVELOPE =
  '50574501963ab37e1c692d6d1a8332e9f3b621e6a0a1a2a3a4a5a6a7a8a9aaab1057cde057462d715d25e38be0d8181fc34c328a3670659c31788acda4ff25e83f08b8b7d9d164e39c7644d93175ad0ef994928d7f8a5490ff64ac78d66eba04d1a0b95b2501a0abce12a8c7793e1c7ba1d1ef';

const bytesOf = (text) => new TextEncoder().encode(text);
const vector = () => new Uint8Array(Buffer.from(ENVELOPE, 'hex'));

// The format again, from the manual and on node:crypto, with none of the code under test.
const derive = (key, purpose, length) =>
  Buffer.from(
    hkdfSync('sha256', Buffer.from(key, 'base64url'), '', `pastewell v1 ${purpose}`, length),
  );

function seal(plain) {
  const header = Buffer.concat([Buffer.from('PWE\x01'), derive(KEY, 'key check', 16), IV]);
  const cipher = createCipheriv('aes-256-gcm', derive(KEY, 'encryption', 32), IV).setAAD(header);
  return new Uint8Array(
    Buffer.concat([header, cipher.update(plain), cipher.final(), cipher.getAuthTag()]),
  );
}

function unseal(envelope, key) {
  const cipher = createDecipheriv(
    'aes-256-gcm',
    derive(key, 'encryption', 32),
    envelope.subarray(20, 32),
  );
  cipher.setAAD(envelope.subarray(0, 32)).setAuthTag(envelope.subarray(-16));
  return Buffer.concat([cipher.update(envelope.subarray(32, -16)), cipher.final()]);
}

const plaintext = (json, text) =>
  Buffer.concat([Buffer.of(0, json.length), Buffer.from(json + text)]);

describe('the documented format', () => {
  test('gives the fixed example, which decrypts', async () => {
    expect(seal(plaintext(JSON.stringify(DETAILS), TEXT))).toEqual(vector());
    expect(await decryptPaste(vector(), KEY)).toEqual({ ...DETAILS, bytes: bytesOf(TEXT) });
  });

  test('is what a new paste is written in', async () => {
    const { key, envelope } = await encryptPaste({ ...DETAILS, bytes: bytesOf(TEXT) });
    expect(unseal(envelope, key)).toEqual(plaintext(JSON.stringify(DETAILS), TEXT));
    expect(parseEnvelope(envelope).keyCheck).toBe(
      derive(key, 'key check', 16).toString('base64url'),
    );
  });
});

test('any bytes and title come back, at the size that was foretold', async () => {
  const pastes = fc.record({
    bytes: fc.uint8Array({ maxLength: 2000 }),
    title: fc.option(fc.string({ unit: 'binary', maxLength: 200 })),
    syntax: fc.option(fc.string()),
    charset: fc.constantFrom('utf-8', 'utf-16le', 'windows-1252'),
  });
  const comesBack = fc.asyncProperty(pastes, async (paste) => {
    const { key, envelope } = await encryptPaste(paste);
    expect(envelope.length).toBe(paste.bytes.length + encryptionOverhead(paste));
    expect(await decryptPaste(envelope, key)).toEqual({ ...paste });
  });
  await fc.assert(comesBack, { seed: 1 });
});

test('the same paste gets a new key and a new IV each time', async () => {
  const paste = { ...DETAILS, bytes: bytesOf(TEXT) };
  const [first, second] = await Promise.all([encryptPaste(paste), encryptPaste(paste)]);
  expect(first.key).not.toBe(second.key);
  expect(parseEnvelope(first.envelope).iv).not.toEqual(parseEnvelope(second.envelope).iv);
});

test('a change to any byte, or a cut at any length, is noticed', async () => {
  for (const at of vector().keys()) {
    const changed = vector();
    changed[at] ^= 1;
    expect(await decryptPaste(changed, KEY)).toBeNull();
    expect(await decryptPaste(vector().slice(0, at), KEY)).toBeNull();
  }
});

test('a wrong or mangled key is known from the key check alone', async () => {
  const { keyCheck } = parseEnvelope(vector());
  expect(await keyMatches(KEY, keyCheck)).toBe(true);
  for (const key of ['', `B${KEY.slice(1)}`, KEY.slice(0, -1), `${KEY}).`]) {
    expect(await keyMatches(key, keyCheck)).toBe(false);
    expect(await decryptPaste(vector(), key)).toBeNull();
  }
});

describe('details written by another program', () => {
  const open = (json) => decryptPaste(seal(plaintext(json, TEXT)), KEY);
  const defaults = { title: null, syntax: null, charset: 'utf-8', bytes: bytesOf(TEXT) };

  test.each(['{}', 'null', '{"title":{},"syntax":1,"later":true}', '{"charset":"no-such"}'])(
    '%s falls back to the defaults',
    async (json) => expect(await open(json)).toEqual(defaults),
  );

  test('are refused when they are not JSON, or overrun the text', async () => {
    expect(await open('{')).toBeNull();
    expect(await decryptPaste(seal(Buffer.of(0xff, 0xff, 1)), KEY)).toBeNull();
  });
});
