// The shipped rules, translated to JavaScript. This checks what they match, and not Cloudflare.
import fs from 'node:fs';
import { expect, test } from 'vitest';

const TRANSLATIONS = [
  [
    /any\(lower\(http\.request\.headers(\[".*?"\])\[\*\]\)\[\*\] contains (".*?")\)/g,
    'lower(headers$1).includes($2)',
  ],
  [/any\(http\.request\.headers(\[".*?"\])\[\*\] ne ""\)/g, 'Boolean(headers$1)'],
  [/ contains (".*?")/g, '.includes($1)'],
  [/([\w.]+) in \{(.*?)\}/g, (_, field, set) => `[${set.split(' ')}].includes(${field})`],
  [/ eq /g, ' === '],
  [/ and /g, ' && '],
  [/ or /g, ' || '],
  [/\bnot /g, '!'],
];

/** The settings that a request ends up with. A later rule outranks an earlier one. */
function settingsFor(file, line, headers = {}) {
  const [method, address] = line.split(' ');
  const { host, pathname: path } = new URL(address, 'https://paste.example.com');
  const scope = {
    http: { host, user_agent: headers['user-agent'], request: { method, uri: { path } } },
    headers,
    lower: (text = '') => text.toLowerCase(),
    starts_with: (text, start) => text.startsWith(start),
  };
  const matches = ({ expression }) => {
    const code = TRANSLATIONS.reduce((text, [from, to]) => text.replace(from, to), expression);
    return new Function(...Object.keys(scope), `return ${code}`)(...Object.values(scope));
  };
  const { rules } = JSON.parse(fs.readFileSync(`deploy/cloudflare/${file}-rules.json`, 'utf8'));
  return Object.assign({}, ...rules.filter(matches).map((rule) => rule.action_parameters));
}

const RAW = 'https://raw.example.net/raw/ID';

test.each([
  `GET ${RAW}`,
  'GET /ID',
  'GET /api/v1/pastes/ID',
  'POST /api/mcp',
  'DELETE /api/v1/pastes/ID',
])('the browser check, which refuses Python, is off for %s', (line) => {
  expect(settingsFor('config', line, { 'user-agent': 'Python-urllib/3.13' }).bic).toBe(false);
});

test.each([
  [`GET ${RAW}`, { 'user-agent': 'curl/8.5.0', accept: 'text/plain' }, true],
  ['GET /ID', { accept: 'text/html,*/*;q=0.8' }, true],
  ['GET /ID/embed', {}, true],
  [`GET ${RAW}`, { range: 'bytes=10-' }, false],
  ['GET /ID', { 'user-agent': 'Wget/1.25' }, false],
  ['GET /ID', { accept: 'text/plain' }, false],
  ['GET /ID', { rsc: '1' }, false],
  ['GET /r/ID', { 'user-agent': 'curl/8.5.0' }, false],
  ['GET /api/v1/streams/ID', {}, false],
  ['GET https://raw.example.net/signed/ID/GRANT/a.zip', {}, false],
])('%s with %o may be cached: %s', (line, headers, cache) => {
  expect(settingsFor('cache', line, headers).cache).toBe(cache);
});

test('the WAF is kept off what users write, and left on accounts and moderation', () => {
  const posts = '/ /new /documents /api/api_post.php /api/mcp /r/ID';
  const calls = 'pastes pastes/json uploads streams streams/ID requests requests/ID/pastes/json';
  const skipped = [
    ...posts.split(' ').map((path) => `POST ${path}`),
    ...calls.split(' ').map((path) => `POST /api/v1/${path}`),
    ...['PUT /a.php', 'PUT /r/ID/a.php', 'PUT /api/v1/uploads/ID/bytes'],
    ...['GET /api/v1/pastes?q=drop', `GET ${RAW}/.env`],
  ];
  const checked = [
    'POST /api/auth/callback/credentials',
    'PUT /api/v1/account/email',
    'POST /api/v1/admin/bans',
  ];
  expect([...skipped, ...checked].filter((line) => settingsFor('waf', line).phases)).toEqual(
    skipped,
  );
});

test('other hosts in the zone are left alone', () => {
  for (const file of ['cache', 'config', 'waf'])
    expect(settingsFor(file, 'POST https://www.example.com/api/v1/streams/ID')).toEqual({});
});
