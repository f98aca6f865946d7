// A site that is short of disk, keeps pastes for a day, and has a content host of its own.
import { text } from 'node:stream/consumers';
import { expect, test } from 'vitest';
import { expectSentence } from '../support/client';
import { connect, sendByTcp } from './netcat';
import { expectBadRequest } from './pastebin';
import { sharedSite } from './site';

const { server, client } = sharedSite({
  MIN_FREE_DISK: '900TiB',
  MAX_EXPIRY: '1d',
  RATE_LIMITS: 'on',
  RATE_LIMIT_CREATES: '8/d',
  UPLOAD_TIMEOUT: '5s',
  APP_URL: 'https://paste.test',
  CONTENT_URL: 'https://raw.test',
});
const FORM = 'api_option=paste&api_paste_code=text';

test('each door passes on a refusal and its Retry-After, in its own form', async () => {
  const { json, headers } = await client.post('text');
  const wait = headers['retry-after'];
  expect([json.status, wait]).toEqual([503, expect.stringMatching(/^\d+$/)]);

  const seen = async (at, body) => {
    const reply = await client.send('POST', at, {}, body);
    return [reply.status, reply.headers['retry-after'], reply.json ?? reply.text];
  };
  expect(await seen('/', 'text')).toEqual([503, wait, `${json.detail}\n`]);
  expect(await seen('/documents', 'text')).toEqual([503, wait, { message: json.detail }]);
  expect(await seen('/api/api_post.php', FORM)).toEqual([
    422,
    wait,
    `Bad API request, ${json.detail}`,
  ]);
  expect(await sendByTcp(server, 'text')).toBe(`Error: ${json.detail}\nRetry-After: ${wait}\n`);
});

test('pastebin.com’s “never” is refused when asked for, and lowered as a default', async () => {
  const post = (form) => client.send('POST', '/api/api_post.php', {}, form);
  expectBadRequest(
    await post(`${FORM}&api_paste_expire_date=N`),
    /api_paste_expire_date.*1d at most/,
  );
  // It gets as far as the disk.
  expect((await post(FORM)).headers['retry-after']).toBeDefined();
});

test('the content host has no doors', async () => {
  expectSentence(
    await client.send('POST', 'https://raw.test/', {}, 'text'),
    404,
    /only raw pastes/,
  );
  const { status, json } = await client.send('POST', 'https://raw.test/documents', {}, 'text');
  expect([status, json.message]).toEqual([404, expect.stringContaining('only raw pastes')]);
});

test('a TCP connection that says nothing is told so, and closed', async () => {
  expect(await text(await connect(server))).toMatch(/^Error: The upload was too slow/);
});

test('every door counts towards one rate limit, and passes on its refusal', async () => {
  const post = (at, body) => client.send('POST', at, {}, body);
  for (let made = 0; made < 8; made++) await post('/', 'text');
  const seen = async (...args) => {
    const { status, headers, text } = await post(...args);
    expect(Number(headers['retry-after'])).toBeGreaterThan(60);
    return [status, text];
  };
  expect(await seen('/', 'text')).toEqual([429, expect.stringMatching(/^[^{]/)]);
  expect(await seen('/documents', 'text')).toEqual([429, expect.stringMatching(/^\{"message"/)]);
  expect(await seen('/api/api_post.php', FORM)).toEqual([422, expect.stringMatching(/^Bad API/)]);
  expect(await sendByTcp(server, 'text')).toMatch(/^Error: .*\nRetry-After: \d{3,}\n$/);
});

test('a TCP paste that is under way at shutdown still gets its reply', async () => {
  const socket = await connect(server);
  // Connections are accepted in order, so this one's reply shows that the first is in.
  await sendByTcp(server, '');
  const exited = server.signal('SIGTERM');
  await expect.poll(server.log).toContain('Shutting down');
  expect(await text(socket.end('text'))).toMatch(/^Error: .*\nRetry-After/);
  expect(await exited).toBe(0);
});
