import fs from 'node:fs';
import { expect, test } from 'vitest';
import { wantsBytes } from './wants-bytes';

const BROWSERS = [
  'text/html,application/xhtml+xml,application/xml;q=0.9,image/avif,*/*;q=0.8',
  '*/*',
];
const FOR_THE_PAGE = [
  ...BROWSERS,
  ...['', 'text/*', 'application/json', 'text/plain;q=0', ';;,'],
  ...['application/json, text/plain, */*', 'text/plain, text/html;q=0.1', 'text/plain, text/*'],
];
const FOR_THE_BYTES = [
  ...['text/plain', 'TEXT/Plain; charset=utf-8', 'text/markdown, text/plain; q=0.5'],
  ...['text/plain, */*;q=0', '*/*, text/html;q=0', 'text/*, text/html ; q=0.0'],
];

test('only a client that takes plain text and no HTML gets the bytes', () => {
  const all = [...FOR_THE_PAGE, ...FOR_THE_BYTES];
  expect(all.filter((accept) => wantsBytes('Mozilla/5.0', accept))).toEqual(FOR_THE_BYTES);
  expect(wantsBytes('curl/8.5.0', 'text/html')).toBe(true);
});

function vclRule(source) {
  const pattern = new RegExp(/req\.http\.Accept !?~ "\(\?i\)(.*?)"/.exec(source)[1], 'i');
  return (accept) => pattern.test(accept);
}

function cloudflareRule(source) {
  const { expression } = JSON.parse(source).rules.find(
    (rule) => !rule.action_parameters.cache && rule.expression.includes('"accept"'),
  );
  const parts = [...expression.matchAll(/contains "(.*?)"/g)].map(([, part]) => part);
  return (accept) => parts.some((part) => accept.toLowerCase().includes(part));
}

test.each([
  ['varnish/pastewell.vcl', vclRule],
  ['fastly/recv.vcl', vclRule],
  ['cloudflare/cache-rules.json', cloudflareRule],
])('%s lets each of those past its cache, and no browser', (file, ruleIn) => {
  const bypasses = ruleIn(fs.readFileSync(`deploy/${file}`, 'utf8'));
  expect([...BROWSERS, ...FOR_THE_BYTES].filter(bypasses)).toEqual(FOR_THE_BYTES);
});
