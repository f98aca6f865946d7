import { expect, test } from 'vitest';
import { parseConfig } from './config';

const linksOf = (text: string) =>
  parseConfig({ FOOTER_LINKS: text }).footerLinks.map(({ label, url }) => `${label} → ${url}`);

test.each([
  'Status=https://status.test,Q&A=/docs,IT desk=mailto:it@acme.test',
  ' Status = https://status.test , Q&A= /docs, IT desk =mailto:it@acme.test, , ',
  'Status=https://status.test,\r\n  Q&A=/docs,,\r\n\r\nIT desk=mailto:it@acme.test,',
  'Status=https://status.test\rQ&A=/docs\nIT desk=mailto:it@acme.test',
])('a list may be typed as %j', (text) => {
  expect(linksOf(text)).toEqual([
    'Status → https://status.test',
    'Q&A → /docs',
    'IT desk → mailto:it@acme.test',
  ]);
});

test.each([
  'https://wiki.test/?ids=1,,2,3&view=all',
  'https://wiki.test/?tags=a,b&next=/home',
  'https://wiki.test/?from=https://a.test,https://b.test',
  'https://maps.test/@51.5,-0.1,15z/data=!3m1',
  'https://logs.test/#/?_g=(from:now-1h,to:now)&_a=(a:1,b:2)',
  '/image/width=80,quality=75/map.png',
  'mailto:a@acme.test,b@acme.test?subject=Help',
])('%s keeps its commas and equals signs', (url) => {
  expect(linksOf(`One=${url},Two=/docs`)).toEqual([`One → ${url}`, 'Two → /docs']);
});

test.each([
  ['Run=javascript:alert(1)', 'starts with https://'],
  ['Data=data:text/html;base64', 'starts with https://'],
  ['Wiki=wiki.acme.test', 'starts with https://'],
  ['Mail=it@acme.test', 'starts with https://'],
  ['Mail=mailto:', 'starts with https://'],
  ['Away=//other.test', 'starts with https://'],
  ['Away=/\\other.test', 'starts with https://'],
  ['Wiki=', 'Label=URL'],
  ['=/docs', 'Label=URL'],
  ['https://wiki.test/?next=/docs', 'Label=URL'],
  ['Our wiki', 'Label=URL'],
  ['A=/a B=/b', 'a comma between links'],
  ['Be\u0007ll=/docs', 'no control characters'],
  [`${'x'.repeat(41)}=/docs`, 'at most 40 characters'],
])('%j stops the start, and is named', (entry, expected) => {
  const read = () => linksOf(`Good=https://acme.test/a,${entry},Fine=/docs`);
  expect(read).toThrow(`FOOTER_LINKS: in ${JSON.stringify(entry)}, expected`);
  expect(read).toThrow(expected);
});

test('the number of links and the length of a URL are limited', () => {
  expect(linksOf('A=/a,'.repeat(8))).toHaveLength(8);
  expect(() => linksOf('A=/a,'.repeat(9))).toThrow('at most 8 links');
  expect(() => linksOf(`A=/${'a'.repeat(2000)}`)).toThrow(/…", .*at most 2000 characters/);
});
