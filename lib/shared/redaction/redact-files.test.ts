import iconv from 'iconv-lite';
import { expect, test } from 'vitest';
import { randomText } from '@/tests/support/scan-samples';
import { CHARSETS } from '../charsets/names';
import { STEP_BYTES } from './byte-window';
import { MASKED_AT } from './levels';
import { Masker } from './masker';
import { redactFiles } from './redact-files';

const TOKEN = `ghp_${randomText(36)}`;

async function redacted(...files) {
  const result = await redactFiles(files, new Masker(MASKED_AT.all));
  return result.map(({ bytes }) => Buffer.from(bytes));
}

test.each(CHARSETS)('changes no other byte of %s', async (charset) => {
  const canSpell = (text) => iconv.decode(iconv.encode(text, charset), charset) === text;
  // The second bytes of ソ, 功 and 許 are backslashes.
  const name = ['ソ表', '功許', '한글', 'Иван', 'Νίκη', 'José', 'Žofie', 'sam'].find(canSpell);
  const rest = ['😀', name].filter(canSpell).join('');
  const encoded = (user, ip, key) =>
    iconv.encode(`${rest} C:\\Users\\${user}\\${rest}\r\n${ip}\r${rest} ${key}`, charset, {
      addBOM: charset.startsWith('utf'),
    });
  expect(await redacted({ bytes: encoded(name, '10.0.0.1', TOKEN), charset })).toEqual([
    encoded('<user-1>', '<ip-1>', '[REDACTED]'),
  ]);
});

test('passes damaged bytes and binary files, and numbers all files together', async () => {
  const bytes = (text) => Buffer.from(text, 'latin1');
  expect(
    await redacted(
      { bytes: bytes('\xff\xe2\x82 \xc3\xa9 10.0.0.1 /home/jos\xe9/x \xf0\x9f'), charset: 'utf-8' },
      { bytes: bytes('\0\x01 10.0.0.1'), charset: null },
      { bytes: Buffer.from('<ip-1> 10.0.0.1 \ud800', 'utf16le'), charset: 'utf-16le' },
    ),
  ).toEqual([
    bytes('\xff\xe2\x82 \xc3\xa9 <ip-2> /home/<user-1>/x \xf0\x9f'),
    bytes('\0\x01 10.0.0.1'),
    Buffer.from('<ip-1> <ip-2> \ud800', 'utf16le'),
  ]);
});

test('misses nothing at the edges of its steps', async () => {
  const file = (...values) => Buffer.from(`é😀 ${values.join(' ')} `.repeat(STEP_BYTES / 16));
  const [result] = await redacted({ bytes: file(TOKEN, 'sam@example.org'), charset: 'utf-8' });
  expect(result.equals(file('[REDACTED]', '<email-1>'))).toBe(true);
});
