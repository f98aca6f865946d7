// Input that is wrong but plausible, on every route in the table. None of it may be taken for a fault.
import { afterAll, beforeAll, expect, test } from 'vitest';
import { ROUTES } from '@/lib/http/table';
import { accountsOf, newName, PASSWORD } from '../support/accounts';
import { clientOf, CURL } from '../support/client';
import { startServer } from '../support/server';

const TEXTS = [
  ...[' ', 'a\0b', '__proto__', '-1', '9'.repeat(30), 'x'.repeat(3000), '0000-01-01', 'http://['],
  Buffer.from('99999999999999.aaaaaaaa').toString('base64url'),
];
const VALUES = [...TEXTS, '\ud800', null, 1.5, 2 ** 31, 2 ** 53 - 1, {}, ['\0']];
const ESCAPED = [...TEXTS.map(encodeURIComponent), '%', '%ed%a0%80'];

const HEADER_NAMES = `Accept Accept-Encoding Content-Type If-Match If-Modified-Since If-None-Match
  If-Range Range Referer X-Delete-Token X-Forwarded-For X-Forwarded-Host`.split(/\s+/);
const COOKIES = `pastewell.session pastewell.session.0 pastewell.connect authjs.callback-url
  authjs.csrf-token authjs.state`.split(/\s+/);
const HEADERS = [
  Object.fromEntries(HEADER_NAMES.map((name) => [name, '"\xff;=,'])),
  // Each of these can refuse a request by itself, and so would hide the others.
  ...['Authorization', 'Idempotency-Key', 'X-Paste-Password'].map((name) => ({
    [name]: '\xff'.repeat(20),
  })),
  { Range: `bytes=${'9'.repeat(30)}-`, 'Content-Type': 'multipart/form-data; boundary=b' },
  { Authorization: undefined, Cookie: COOKIES.map((name) => `${name}=%00%`).join('; ') },
];

const AUTH_STEPS = ['session', 'error', 'signout', 'callback/credentials', 'callback/none'];
const PASTE_OPTIONS = ['expires', 'syntax', 'title', 'forkOf'];

const shapeOf = (input) => (input?.describedBy ?? input)?.shape ?? {};

// A server of its own, since some of these requests ban, block and take down.
const server = {};
const client = clientOf(server);
const { newAccount, reserve, statusAs } = accountsOf({ server, client });
let account, stranger, paste;
beforeAll(async () => {
  Object.assign(server, await startServer({ env: { SWEEP_INTERVAL: '1d' } }));
  [account, stranger] = [await newAccount({ role: 'admin' }), await newAccount()];
});
afterAll(() => server.stop());

/** Right values, so that the odd one beside them is reached. */
const usualFields = ({ path, example }) => ({
  ...example,
  ...(example?.username && { username: path.endsWith('tokens') ? account.username : newName() }),
});
/** The routes outside the described API, whose forms have no schema. */
function formOf({ path }) {
  if (path.startsWith('/api/auth/')) return { callbackUrl: '/', csrfToken: 'a', connect: 'a' };
  if (path.endsWith('login.php'))
    return { api_user_name: stranger.username, api_user_password: PASSWORD };
  if (!path.endsWith('.php'))
    return { text: 'a', ...Object.fromEntries(PASTE_OPTIONS.map((name) => [name, ''])) };
  const names = 'paste_name paste_format paste_private paste_expire_date';
  return {
    ...Object.fromEntries(names.split(' ').map((name) => [`api_${name}`, ''])),
    api_user_key: account.headers.Authorization.slice('Bearer '.length),
    api_option: path.endsWith('raw.php') ? 'show_paste' : 'paste',
    api_paste_code: 'a',
    api_paste_key: paste.id,
  };
}

function* requestsFor(route, id) {
  const fill = (value) => route.path.replace(/:\w+(?:\{.*\})?|\*/g, () => value);
  const usual = /\/u(?:sers)?\/:/.test(route.path) ? stranger.username : id;
  const paths = route.path.startsWith('/api/auth/') ? AUTH_STEPS.map(fill) : [fill(usual)];
  const isJson = typeof route.body === 'object';
  const form = route.id || route.method === 'GET' ? {} : formOf(route);
  const bodyOf = (change) => {
    if (isJson) return JSON.stringify({ ...usualFields(route), ...change });
    if (route.method === 'GET') return undefined;
    return `${new URLSearchParams({ ...form, ...change })}` || 'text';
  };
  const query = route.query ? Object.keys(shapeOf(route.query)) : [];
  if (!route.id) query.push(route.path.startsWith('/api/auth/') ? 'callbackUrl' : 'download');
  const fields = Object.keys(isJson ? shapeOf(route.body) : form);

  if (fill('') !== route.path)
    for (const value of ESCAPED) yield { path: fill(value), body: bodyOf() };
  for (const path of paths) {
    for (const headers of HEADERS) yield { path, headers, body: bodyOf() };
    for (const name of query)
      for (const value of ESCAPED) yield { path: `${path}?${name}=${value}`, body: bodyOf() };
    for (const name of fields)
      for (const value of isJson ? VALUES : TEXTS) yield { path, body: bodyOf({ [name]: value }) };
    if (route.method !== 'GET') for (const body of ['', 'null', '%\0']) yield { path, body };
  }
}

const PAGES = ['/', '/:id', '/u/:name', '/share/:ticket', '/signin', '/dashboard', '/admin/users'];
const ALL = [...ROUTES, ...PAGES.map((path) => ({ method: 'GET', path }))];

test.each(ALL.map((route) => [`${route.method} ${route.path}`, route]))(
  'odd input to %s is no fault',
  async (_, route) => {
    paste = await client.create('text', {}, account.headers);
    const { id } = route.path.includes('uploads/')
      ? await reserve(account.headers, { size: 4 })
      : paste;
    const faults = [];
    for (const { path, headers, body } of requestsFor(route, id)) {
      const all = {
        ...account.headers,
        ...(route.when && CURL),
        Origin: server.siteUrl,
        ...(body !== undefined && {
          'Content-Type': 'application/x-www-form-urlencoded',
          'Content-Length': Buffer.byteLength(body),
        }),
        ...headers,
      };
      const sent = Object.fromEntries(Object.entries(all).filter(([, it]) => it !== undefined));
      const host = /^\/(?:raw|signed)\//.test(path) ? server.contentUrl : server.siteUrl;
      const status = await client.send(route.method, host + path, sent, body).then(
        (reply) => reply.status,
        (error) => error.message,
      );
      if (!(status < 500))
        faults.push(JSON.stringify({ status, path, headers, body }).slice(0, 300));
    }
    expect(faults).toEqual([]);
    // Had it been locked out, the routes after this one would be refused unread.
    expect(await statusAs(account.headers)).toBe(200);
  },
);
