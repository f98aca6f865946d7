import { expect, test } from 'vitest';
import { linksIn, linksOfRow } from './links';
import { rowCount } from './rows';
import { sourceSheet } from './sheet';
import { playTerminal } from './terminal/terminal';

test.each([
  ['see https://example.com/a#!b!c.', 'https://example.com/a#!b!c'],
  ['(see https://a.test/Go_(game)), or', 'https://a.test/Go_(game)'],
  ['https://a.test/x(y', 'https://a.test/x'],
  ['[https://a.test](http://b.test/?q[]=1)', 'https://a.test', 'http://b.test/?q[]=1'],
  ['{"u":"https://a.test/x","v":"\\"http://b.test\\""}', 'https://a.test/x', 'http://b.test'],
  ["['https://a.test/O'Brien','b']", "https://a.test/O'Brien"],
  ['http://es_1:9200,http://[::1]:80/a,b?', 'http://es_1:9200', 'http://[::1]:80/a,b'],
  ['\x1b[36mHTTP://a.test/\x1b[0m', 'HTTP://a.test/'],
  ['見て https://a.test/日本。', 'https://a.test/日本'],
  ['https://a.test/\u202egpj.exe', 'https://a.test/'],
  ['javascript:alert(1) file:///etc ftp://a.test www.a.test http:// http://... https://${HOST}/'],
])('the links of %j', (text, ...addresses) => {
  expect(linksIn(text).map(({ href }) => href)).toEqual(addresses);
});

const addressesByRow = (sheet) =>
  Array.from({ length: rowCount(sheet) }, (_, row) => linksOfRow(sheet, row).map((it) => it.href));

test('a link across the pieces of a long line leads to its whole address, or nowhere', () => {
  const address = `https://a.test/${'a'.repeat(1100)}`;
  const cut = sourceSheet(`${' '.repeat(1020)}${address}${' '.repeat(1500)}`);
  expect(addressesByRow(cut)).toEqual([[address], [address], [address], []]);

  const tooLong = `https://a.test/${'a'.repeat(9000)}?next=https://b.test/ `;
  expect(addressesByRow(sourceSheet(tooLong)).flat()).toEqual([]);
});

test('a terminal hyperlink is a link if it leads to the web', () => {
  const link = (address, text) => `\x1b]8;id=1;${address}\x1b\\${text}\x1b]8;;\x07`;
  const sheet = playTerminal(
    [
      `${link('https://a.test/;x', 'the \x1b[1mdocs\x1b[0m!')} http://b.test`,
      link('https://real.test', 'https://shown.test'),
      link('javascript:alert(1)', 'run') + link('file:///etc', 'open'),
    ].join('\n'),
  );
  expect(addressesByRow(sheet)).toEqual([
    ['https://a.test/;x', 'http://b.test'],
    ['https://real.test'],
    [],
  ]);
  expect(linksOfRow(sheet, 0)[0]).toMatchObject({ from: 0, to: 9, isHyperlink: true });
});
