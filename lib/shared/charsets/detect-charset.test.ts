import { execFileSync } from 'node:child_process';
import { createHash } from 'node:crypto';
import { encode } from 'iconv-lite';
import { expect, test } from 'vitest';
import { decodeText as decodeInBrowser } from '@/components/browser/decode-text';
import { namedCharset } from './named';
import { CHARSETS, findCharset } from './names';
import { decodeText } from './decode-text';
import { detectCharset } from './detect-charset';

const utf32 = (text) =>
  new Uint8Array(Uint32Array.from(text, (character) => character.codePointAt(0)).buffer);

test.each([
  ['windows-1252', 'café'],
  ['windows-1252', 'naïve'],
  ['windows-1252', 'price £5'],
  ['windows-1252', 'Erreur: fichier introuvable à cet emplacement'],
  ['windows-1252', 'Il file non è stato trovato perché manca'],
  ['windows-1252', 'Größe: 5 € – “naïve” señor, à côté'],
  ['windows-1252', `${'plain line\n'.repeat(5000)}déjà vu\n`],
  ['windows-1252', 'log\0\0 with a few NULs and one é in the middle of it all'],
  [
    'windows-1250',
    'Žádný soubor nebyl nalezen. Zkontrolujte prosím, že složka existuje, a zkuste to ještě jednou. Připojení k serveru se nezdařilo.',
  ],
  [
    'windows-1251',
    'Ошибка: не удалось открыть файл настроек. Проверьте права доступа и повторите попытку.',
  ],
  ['windows-1250', 'Nie można otworzyć pliku: błąd połączenia'],
  ['windows-1251', '\x1b[31mОшибка:\x1b[0m не удалось открыть файл\n'],
  ['windows-1251', `${'plain line\n'.repeat(5000)}Ошибка: не удалось открыть файл\n`],
  ['shift_jis', 'エラー：設定ファイルを開くことができませんでした。もう一度お試しください。'],
  ['gb18030', '错误：无法打开配置文件。请检查文件是否存在，然后再试一次。我们的服务器没有响应。'],
  ['euc-kr', '오류: 설정 파일을 열 수 없습니다. 파일이 있는지 확인하고 다시 시도하십시오.'],
])('text saved as %s reads as it was written (%#)', (charset, text) => {
  const bytes = encode(text, charset);
  expect(decodeText(bytes, detectCharset(bytes))).toBe(text);
});

test.each([
  ['utf-16le', Buffer.from('no mark here\r\n', 'utf16le'), 'no mark here\r\n'],
  ['utf-16be', Buffer.from('no mark here\r\n', 'utf16le').swap16(), 'no mark here\r\n'],
  [
    'utf-16le',
    Buffer.from('Ошибка: не удалось открыть конфигурационный файл приложения\r\n', 'utf16le'),
    'Ошибка: не удалось открыть конфигурационный файл приложения\r\n',
  ],
  ...['a,b,c\r\n1,2,3\r\n', '{"a":1}', 'hi\r\n', '\x1b[32mok\x1b[0m done\r\n'.repeat(3)].map(
    (text) => ['utf-16le', Buffer.from(text, 'utf16le'), text],
  ),
  ['utf-32le', utf32('\ufeff日本😀'), '日本😀'],
  ['utf-8', Buffer.from('\0'), '\0'],
  ['utf-8', Buffer.from('a\0b\0c'), 'a\0b\0c'],
])('%s is recognised (%#)', (charset, bytes, text) => {
  expect([detectCharset(bytes), decodeText(bytes, charset)]).toEqual([charset, text]);
});

const damaged = (...parts) =>
  Buffer.concat(parts.map((part) => Buffer.from(typeof part === 'string' ? part : [part])));

test.each([
  ['a stray byte', damaged('✓ ok\nread ', 0xff, '\n')],
  ['a stray byte long before its letters', damaged(0xff, 'a'.repeat(5000), 'Ошибка café')],
  ['a stray byte megabytes before its letters', damaged(0xff, 'a'.repeat(2 << 20), 'café')],
  ['a block of NULs', damaged('boot ok\n'.repeat(600), '\0'.repeat(4096), 'réboot\n', 0xff)],
  ['more stray bytes than letters', damaged('café ', 0xff, ' and ', 0xfe, '\n')],
  ['more NULs than text', damaged('boot ok\n'.repeat(50), '\0'.repeat(1024), 'boot ok\n')],
  ['a megabyte of NULs first', damaged('\0'.repeat(1 << 20), 'after the rotation\n')],
  ['NULs between names', damaged('a.c\0b.c\0'.repeat(50))],
  ['a first MiB that ends in a character', damaged('a'.repeat((1 << 20) - 1), 0xc3)],
])('UTF-8 with %s is still UTF-8', (_name, bytes) => {
  expect(detectCharset(bytes)).toBe('utf-8');
});

test('a stray byte costs one character', () => {
  const bytes = damaged('✓ ok\nread ', 0xff, '\n');
  expect(decodeText(bytes, detectCharset(bytes))).toBe('✓ ok\nread \ufffd\n');
});

test('a colour log with a stray byte is text', () => {
  expect(detectCharset(damaged('\x1b[32mok\x1b[0m\n'.repeat(50), 0xff, '\n'))).not.toBeNull();
});

test.each(CHARSETS)('the server reads %s', (charset) => {
  const letters = [...'aéłžЖΩשعก日'].filter((it) => encode(it, charset)[0] !== 0x3f);
  const text = letters.join('');
  expect([letters.length > 1, decodeText(encode(text, charset), charset)]).toEqual([true, text]);
});

// Node's TextDecoder lacks ISO-8859-16, which browsers have.
test.each(CHARSETS.filter((it) => it !== 'iso-8859-16'))('a browser reads %s', (charset) => {
  const text = /^utf/.test(charset) ? 'a日😀' : 'a';
  expect(decodeInBrowser(encode(text, charset, { addBOM: true }), charset)).toBe(text);
});

test('an older paste in iso-8859-9 reads as a browser reads it', () => {
  expect(decodeText(Uint8Array.of(0x80, 0xf0), 'iso-8859-9')).toBe('€ğ');
});

test.each([
  [' UTF8 ', 'utf-8'],
  ['Latin1', 'windows-1252'],
  ['cp1250', 'windows-1250'],
  ['UTF-32BE', 'utf-32be'],
  ['utf-7', null],
  ['iso-2022-jp', null],
  ['base64', null],
  ['__proto__', null],
])('the name %j means %s', (label, charset) => {
  expect(findCharset(label)).toBe(charset);
});

const random = (seed) => createHash('shake256', { outputLength: 512 }).update(`${seed}`).digest();

test.each(CHARSETS)('naming %s does not make binary data text', (charset) => {
  const files = [Buffer.alloc(4096), ...Array.from({ length: 50 }, (_, seed) => random(seed))];
  expect(files.filter((bytes) => namedCharset(bytes, charset))).toEqual([]);
});

test('an archive of text files, or a few bytes of anything, is not text', () => {
  const tar = execFileSync('tar', ['-c', '-C', import.meta.dirname, 'names.ts']);
  const few = Buffer.from('00fffe01020000c80300000081820001', 'hex');
  expect([detectCharset(tar), detectCharset(few)]).toEqual([null, null]);
});

test('one long run of control characters is not text', () => {
  expect(detectCharset(Buffer.alloc(999, 1))).toBe(null);
  expect(detectCharset(Buffer.from(`<svg/>${'\0\x01\x02'.repeat(500)}`))).toBe(null);
});

// Or a script would be stored as nonsense, which no scanner knows, and still run from its raw link.
test.each(['utf-16le', 'utf-16be', 'utf-32le'])('naming %s does not hide a script', (charset) => {
  expect(namedCharset(Buffer.from('#!/bin/sh\necho hello\n'.repeat(4)), charset)).toBe('utf-8');
  expect(namedCharset(encode('日本語のログ', charset), charset)).toBe(charset);
});

test('compiled code with a name in it is not UTF-16 or UTF-8', () => {
  const code = Buffer.from(
    'a70d0d0a00000000e3000000000000000000000000000000f306000000970064005300',
    'hex',
  );
  expect(
    detectCharset(Buffer.concat([code, Buffer.from('/usr/lib/café/__init__.py'.repeat(3)), code])),
  ).toBeNull();
});

test('random data of 512 bytes is never text', () => {
  expect(
    Array.from({ length: 500 }, (_, seed) => detectCharset(random(seed))).filter(Boolean),
  ).toEqual([]);
});
