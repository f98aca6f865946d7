import { expect, test } from 'vitest';
import { encryptPaste } from '@/lib/shared/encryption/encryption';
import { callsOn } from '../support/calls';
import { inProcessApp } from '../support/services';

const app = inProcessApp();
const { configure, create, newAccount, raw, reveal, send, takeDown } = callsOn(app);

const MCP = { Accept: 'application/json, text/event-stream', 'Content-Type': 'application/json' };
const post = ({ headers }, body) =>
  send('POST', '/api/mcp', { headers: { ...MCP, ...headers }, body });
const message = (name, input) =>
  JSON.stringify({
    jsonrpc: '2.0',
    id: 1,
    method: 'tools/call',
    params: { name, arguments: input },
  });

async function call(account, name, input) {
  const { json } = await post(account, message(name, input));
  return (
    json.error?.message ?? `${json.result.isError ? 'Refused: ' : ''}${json.result.content[0].text}`
  );
}

test('each call counts against the limits, and no batch gets round them', async () => {
  configure({});
  const account = await newAccount();
  configure({ RATE_LIMITS: 'on', RATE_LIMIT_CREATES: '1/m', RATE_LIMIT_READS: '4/m' });
  const { id: link } = JSON.parse(await call(account, 'create_paste', { content: 'a' }));
  expect(await call(account, 'create_paste', { content: 'a' })).toMatch(/^Refused: .* too quickly/);
  const batch = await post(account, `[${message('read_paste', { link })}]`);
  expect([batch.status, batch.json.error.code]).toEqual([400, -32600]);
  expect(await call(account, 'read_paste', { link })).toContain('1: a');
  const over = await post(account, message('read_paste', { link }));
  expect([over.status, over.headers['retry-after']]).toEqual([429, expect.any(String)]);
});

test('a read-only site reads, and neither changes a paste nor uses a view', async () => {
  configure({});
  const account = await newAccount();
  const [paste, once] = [await create('a', '', account), await create('b', 'burn=true')];
  app.restart({ config: { ...app.services.config, readOnly: true } });
  expect(await call(account, 'read_paste', { link: paste.id })).toContain('1: a');
  for (const [name, input] of [
    ['create_paste', { content: 'a' }],
    ['delete_paste', { link: paste.id }],
    ['read_paste', { link: once.id, useView: true }],
  ])
    expect(await call(account, name, input)).toMatch(/^Refused: The site is read-only/);
});

test('a paste that has expired, is taken down or is encrypted is not read', async () => {
  configure({});
  const account = await newAccount();
  const read = ({ id }) => call(account, 'read_paste', { link: id, useView: true });
  const [brief, spam] = [await create('a', 'expires=1s'), await create('b')];
  const { envelope } = await encryptPaste({
    bytes: new Uint8Array([97]),
    title: null,
    syntax: null,
    charset: 'utf-8',
  });
  const encrypted = await create(envelope, 'encrypted=true&burn=true');
  expect(await read(encrypted)).toMatch(/^Refused: This paste is encrypted/);
  expect((await reveal(encrypted)).status).toBe(200);
  const { rawUrl } = await create(envelope, 'encrypted=true');
  expect((await raw({ rawUrl: `${rawUrl}?lines=1` })).text).toMatch(/is encrypted/);

  for (const paste of [brief, spam]) expect(await read(paste)).toContain('Lines 1-1 of 1.');
  app.time += 1000;
  await takeDown(spam);
  expect(await read(brief)).toMatch(/^Refused: This paste has expired/);
  expect(await read(spam)).toMatch(/^Refused: This paste was taken down/);
});

test('a paste that waits for its scan is not read by a stranger, and keeps its view', async () => {
  configure({});
  const account = await newAccount();
  app.services.screening.scansBehind = true;
  const [paste, once] = [await create('a'), await create('b', 'burn=true')];
  for (const { id: link } of [paste, once])
    expect(await call(account, 'read_paste', { link, useView: true })).toMatch(
      /^Refused: This paste is waiting for its safety check/,
    );
  expect((await reveal(once, { headers: { 'X-Delete-Token': once.deleteToken } })).text).toBe('b');
});

test('a malformed request gets a JSON-RPC error, and gives its memory back', async () => {
  configure({ MAX_PASTE_BYTES: '1MiB', MAX_ANONYMOUS_BYTES: '1KiB' });
  const account = await newAccount();
  for (const [body, status, code] of [
    ['{"jsonrpc":', 400, -32700],
    ['null', 400, -32700],
    ['', 400, -32700],
    [message('none', {}), 200, -32602],
    [message('create_paste', { content: 'x'.repeat(4_000_000) }), 413, -32000],
  ]) {
    const reply = await post(account, body);
    expect([reply.status, reply.json.error.code], body.slice(0, 80)).toEqual([status, code]);
  }
  expect(app.services.budgets.uploadBytes.used).toBe(0);
});
