import fc from 'fast-check';
import { expect, test } from 'vitest';
import { bestLine, excerptOf } from './excerpt';
import { periodsAround, periodsBefore } from './periods';
import { withoutCodes, wordsAskedBy, wordsIn } from './words';

function finds(query: string, text: string) {
  const words = new Set(wordsIn(withoutCodes(text)));
  const asked = wordsAskedBy(query);
  const inIndex = asked.filter((word) => words.has(word));
  expect(bestLine(text, asked)?.found ?? []).toEqual(inIndex);
  return inIndex.length === asked.length;
}

test.each([
  ['order', 'FROM shop.order_items'],
  ['shop.order_items', 'FROM shop.order_items'],
  ['nginx conf', '/etc/nginx/nginx.conf:12'],
  ['ошибка', 'ОШИБКА:'],
  ['STRASSE', 'Straße'],
  ['οδοσ', 'ΟΔΟΣ'],
  ['istanbul', 'İSTANBUL'],
  ['caf\xe9', 'CAFE\u0301'],
  ['file 12', '\ufb01le １２'],
  ['acme', 'Acme™'],
  ['hyphen', 'hy\xadphen'],
  ['error', '\x1b[1;31merror\x1b[0m'],
  ['timeout', '\x1b[01;31m\x1b[Ktime\x1b[m\x1b[Kout'],
  ['left right', 'left\x1b[20Cright'],
  ['built', '\x1b_bk;t=1700000000\x07built'],
  ['name', 'N\bNA\bAM\bME\bE'],
  ['one two', 'one\0two'],
  ['数据库', '无法连接数据库服务器'],
  ['库', '无法连接数据库服务器'],
  ['redis 接続', 'Redisへの接続に失敗'],
  ['サーバー', 'ｻｰﾊﾞｰｴﾗｰ'],
  ['서버', '서버에서'.normalize('NFD')],
  ['ข้อมูล', 'ฐานข้อมูลล่ม'],
  ['हिन्दी', 'यह हिन्दी है'],
])('%j finds %j', (query, text) => {
  expect(wordsAskedBy(query)).not.toEqual([]);
  expect(finds(query, text)).toBe(true);
});

test.each([
  ['order', 'orders reorder'],
  ['31m', '\x1b[31m error'],
  ['example', '\x1b]8;;https://example.com\x1b\\link'],
  ['数据库', '数据 仓库'],
])('%j does not find %j', (query, text) => {
  expect(finds(query, text)).toBe(false);
});

test('any text finds itself, and a word holds nothing that means something to Postgres', () => {
  fc.assert(
    fc.property(fc.string({ unit: 'binary' }), (any) => {
      const text = any.replace(/\p{Cc}/gu, ' ');
      expect(finds(text, text)).toBe(true);
      for (const word of wordsIn(text)) expect(word).toMatch(/^[^\0-/:-@[-\x7f]+$/);
    }),
  );
});

test.each([
  ['LF', 'a\n\nb needle\n', 3, 'b needle'],
  ['CRLF', 'a\r\n\r\n\tb needle\r\n', 3, 'b needle'],
  ['lone CR', 'a\r\rb needle\r', 3, 'b needle'],
  ['a progress line', '1%\r2%\n50%\rneedle\n', 2, '50% needle'],
  ['terminal codes', '\x1b]0;open\n\x1b[1A\x1b[31mneedle\x1b[0m\x07\u202e!', 2, 'needle !'],
  ['a longer word first', 'needles\nneedle', 2, 'needle'],
])('the line of a match, with %s', (_name, text, number, excerpt) => {
  const match = bestLine(text, wordsAskedBy('needle'));
  expect(match && [match.number, excerptOf(match)]).toEqual([number, excerpt]);
});

test('the first line with the most of the words is chosen', () => {
  expect(bestLine('a\nb c\na b\nc', wordsAskedBy('a b c'))?.number).toBe(2);
  expect(bestLine('d', wordsAskedBy('a b c'))).toBeNull();
});

test.each([
  ['needle', `${'needles 😀'.repeat(999)} NEEDLE ${'😀'.repeat(999)}`, 'NEEDLE '],
  ['needle', `${'ß\ufb01 '.repeat(999)}needle${' x'.repeat(999)}`, 'needle'],
  ['数据库', `${'无'.repeat(999)}数据库${'器'.repeat(999)}`, '数据库'],
])('a long line is cut down to what surrounds %s', (query, line, shown) => {
  const excerpt = excerptOf({ line, found: wordsAskedBy(query) });
  expect(excerpt).toMatch(new RegExp(`^….+${shown}.+…$`));
  expect(excerpt.length).toBeLessThanOrEqual(162);
  expect(excerpt.isWellFormed()).toBe(true);
});

test('a stretch of periods holds exactly the times from its start to its end', () => {
  const within = (min: number, max: number) => fc.integer({ min, max });
  fc.assert(
    fc.property(within(1e9, 2e9), within(1, 1e8), (end, seconds) => {
      const { periods, start } = periodsBefore(end, seconds);
      const holds = (second: number) =>
        periodsAround(new Date(second * 1000)).some((period) => periods.includes(period));
      const times = [start - 1, start, Math.floor((start + end) / 2), end - 1, end];
      expect(times.map(holds)).toEqual([false, true, true, true, false]);
      expect(periods.length).toBeLessThan(80);
    }),
  );
});
