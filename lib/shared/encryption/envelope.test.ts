import { expect, test } from 'vitest';
import { parseEnvelope } from './envelope';

function envelope(length, magic = 'PWE\x01') {
  const bytes = Uint8Array.from({ length }, (_, at) => at);
  bytes.set(Buffer.from(magic));
  return bytes;
}

test('an envelope is split at the documented offsets', () => {
  const bytes = envelope(60);
  expect(parseEnvelope(bytes)).toEqual({
    header: bytes.slice(0, 32),
    keyCheck: Buffer.from(bytes.slice(4, 20)).toString('base64url'),
    iv: bytes.slice(20, 32),
    ciphertext: bytes.slice(32),
  });
});

test.each([
  ['nothing', new Uint8Array()],
  ['a header and a tag with nothing between', envelope(48)],
  ['another version', envelope(60, 'PWE\x02')],
  ['text that was never encrypted', envelope(60, 'text')],
])('%s is not an envelope', (_, bytes) => {
  expect(parseEnvelope(bytes)).toBeNull();
});
