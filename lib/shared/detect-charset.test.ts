import { createHash } from 'node:crypto';
import { expect, test } from 'vitest';
import { decodeText } from './decode-text';
import { detectCharset } from './detect-charset';

/** Node can only decode these, so the encoder is the decoder turned round. */
function encode(text, charset) {
  const table = new Map();
  for (let first = 0; first < 256; first++)
    table.set(decodeText(Uint8Array.of(first), charset), [first]);
  for (let pair = 0x8140; pair <= 0xfefe; pair++) {
    const bytes = [pair >> 8, pair & 0xff];
    const character = decodeText(Uint8Array.from(bytes), charset);
    if (!table.has(character)) table.set(character, bytes);
  }
  return Uint8Array.from([...text].flatMap((character) => table.get(character)));
}

const utf32 = (text) =>
  new Uint8Array(Uint32Array.from(text, (character) => character.codePointAt(0)).buffer);

test.each([
  ['windows-1252', 'café'],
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
  ['utf-32le', utf32('\ufeff日本😀'), '日本😀'],
  ['utf-8', Buffer.from('\0'), '\0'],
  ['utf-8', Buffer.from('a\0b\0c'), 'a\0b\0c'],
])('%s is recognised (%#)', (charset, bytes, text) => {
  expect([detectCharset(bytes), decodeText(bytes, charset)]).toEqual([charset, text]);
});

test('random data of 512 bytes is never text', () => {
  const random = (seed) => createHash('shake256', { outputLength: 512 }).update(`${seed}`).digest();
  expect(
    Array.from({ length: 500 }, (_, seed) => detectCharset(random(seed))).filter(Boolean),
  ).toEqual([]);
});
