import { randomBytes } from 'node:crypto';
import { buffer } from 'node:stream/consumers';
import zlib from 'node:zlib';
import { expect, test } from 'vitest';
import { codingOf, decoded, longestEncoding } from './content-coding';

const TEXT = Buffer.from('a line\n'.repeat(500));
const [gzip, deflate] = [zlib.gzipSync(TEXT), zlib.deflateSync(TEXT)];
const decode = (coding, ...chunks) => buffer(decoded(coding, ReadableStream.from(chunks)));
const named = (name) =>
  codingOf(new Request('http://a', { headers: { 'Content-Encoding': name } }));

test('takes one coding, in any case', () => {
  expect(['GZip', 'x-gzip', 'deflate', 'identity', ''].map(named)).toEqual([
    ...['gzip', 'gzip', 'deflate'],
    ...[null, null],
  ]);
  for (const name of ['br', 'zstd', 'gzip, gzip', 'utf-8'])
    expect(() => named(name)).toThrow('must be gzip or deflate');
});

test('decodes however the bytes are split, joined gzip files too', async () => {
  expect(await decode('deflate', ...[...deflate].map((byte) => Buffer.of(byte)))).toEqual(TEXT);
  for (const chunks of [[gzip, gzip], [Buffer.concat([gzip, gzip])]])
    expect(await decode('gzip', ...chunks)).toEqual(Buffer.concat([TEXT, TEXT]));
  expect(await decode('gzip')).toHaveLength(0);
});

test.each([
  ['gzip', /cut short/, [gzip.subarray(0, -1)]],
  ['deflate', /cut short/, [deflate.subarray(0, 9)]],
  ['gzip', /damaged/, [Buffer.from(gzip).fill(7, gzip.length - 8, gzip.length - 4)]],
  ['gzip', /another format/, [TEXT]],
  ['gzip', /another format/, [gzip, TEXT]],
  ['deflate', /\(zlib\).*another format/, [zlib.deflateRawSync(TEXT)]],
  ['deflate', /other bytes follow/, [deflate, deflate]],
  ['gzip', /other bytes follow/, [Buffer.concat([gzip, Buffer.of(0), TEXT])]],
])('refuses %s with %s', async (coding, reason, chunks) => {
  await expect(decode(coding, ...chunks)).rejects.toMatchObject({
    code: 'invalid_request',
    message: expect.stringMatching(reason),
  });
});

test('a reader that stops lets go of an endless source, and its errors come through', async () => {
  const bomb = zlib.gzipSync(Buffer.alloc(1 << 22));
  let [sent, isClosed] = [0, false];
  async function* endless() {
    try {
      for (; ; sent++) yield bomb;
    } finally {
      isClosed = true;
    }
  }
  for await (const chunk of decoded('gzip', endless())) if (chunk.length > 0) break;
  await expect.poll(() => isClosed).toBe(true);
  expect(sent * bomb.length).toBeLessThan(1 << 17);

  async function* broken() {
    yield gzip.subarray(0, 9);
    throw new Error('Too slow');
  }
  await expect(buffer(decoded('gzip', broken()))).rejects.toThrow('Too slow');
});

test('leaves room for data that compression makes longer', () => {
  const packed = zlib.gzipSync(randomBytes(1 << 20), { strategy: zlib.constants.Z_FIXED });
  expect(packed.length).toBeLessThan(longestEncoding(1 << 20));
});
