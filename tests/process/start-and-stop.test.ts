import { once } from 'node:events';
import fs from 'node:fs';
import net from 'node:net';
import path from 'node:path';
import { text } from 'node:stream/consumers';
import { expect, onTestFinished, test } from 'vitest';
import { clientOf, withPassword } from '../support/client';
import { bodyFiles, newDataDir, remove } from '../support/data-dir';
import { launch, startServer } from '../support/server';

async function running(options) {
  const server = await startServer(options);
  onTestFinished(server.stop);
  return { server, client: clientOf(server) };
}

async function refusalOf(options) {
  const server = await launch(options);
  onTestFinished(server.stop);
  expect(await server.exited).toBe(1);
  expect(server.output()).not.toMatch(/^\s+at /m);
  return server.output();
}

test.each(['server', 'next'])(
  'a second process on the data or port of a %s mount is refused',
  async (holder) => {
    // A collection shows up a lock that only a forgotten object holds.
    const collect = "process.on('SIGUSR2',()=>{gc();console.error('collected')})";
    const collecting = `--expose-gc --import data:text/javascript,${collect}`;
    const { server, client } = await running({ mount: holder, env: { NODE_OPTIONS: collecting } });
    const paste = await client.create('text');
    process.kill(server.pid, 'SIGUSR2');
    await expect.poll(server.output).toContain('collected');

    expect(await refusalOf({ port: server.port })).toContain(
      `Port ${server.port} is already in use`,
    );
    for (const mount of ['server', 'next']) {
      expect(await refusalOf({ mount, dataDir: server.dataDir })).toContain(
        `DATA_DIR ${server.dataDir} is already in use by another Pastewell process`,
      );
    }
    expect((await client.raw(paste)).text).toBe('text');
    expect((await client.post('more')).status).toBe(201);
  },
);

test('`npm start` serves, and a SIGTERM to npm stops the server cleanly', async () => {
  const { server, client } = await running({ mount: 'npm' });
  expect((await client.raw(await client.create('text'))).text).toBe('text');
  await server.signal('SIGTERM');
  expect(server.output()).not.toContain('Building');
  expect(server.output()).toContain('"msg":"Stopped"');
});

test('bad settings stop it, each with the form expected', async () => {
  const output = await refusalOf({ env: { MAX_PASTE_BYTES: 'lots', AUTH_SECRET: 'too-short' } });
  expect(output).toMatch(/MAX_PASTE_BYTES: expected a number of bytes or a size such as 10MiB/);
  expect(output).toMatch(/AUTH_SECRET: expected 32 characters/);
  expect(output).not.toContain('too-short');
});

test('it prints its address, logs only JSON lines, and keeps its data from other users', async () => {
  const { server, client } = await running();
  const paste = await client.create('text');
  await client.page(paste);
  await server.signal('SIGTERM');

  const messages = server
    .log()
    .trim()
    .split('\n')
    .map((line) => JSON.parse(line).msg);
  expect(messages).toContainEqual(expect.stringContaining(`ready at ${server.siteUrl} `));
  expect(messages).toContain('Paste created');
  for (const file of [path.join(server.dataDir, 'auth-secret'), ...bodyFiles(server.dataDir)]) {
    expect(fs.statSync(file).mode & 0o077).toBe(0);
  }
});

test('SIGTERM finishes the upload in hand, takes no more, and closes the database', async () => {
  const dataDir = await newDataDir();
  onTestFinished(() => remove(dataDir));
  const { server, client } = await running({ dataDir });
  const locked = await client.create('locked', {}, withPassword('pw'));
  const link = (await client.rawLink(locked, withPassword('pw'))).json;

  const idle = client.open('GET', '/healthz');
  idle.request.end();
  await idle.reply;
  const upload = client.open('POST', '/api/v1/pastes', { Expect: '100-continue' });
  await once(upload.request, 'continue');
  upload.request.write('first half, ');

  void server.signal('SIGTERM');
  await expect.poll(() => client.get('/healthz').catch(({ code }) => code)).toBe('ECONNREFUSED');
  upload.request.end('second half');
  const { status, json: paste } = await upload.reply;
  expect(status).toBe(201);
  expect(await server.exited).toBe(0);
  expect(server.output()).not.toMatch(/"level":"(warn|error)"/);

  // pg_control's state, after its identifier and two versions: 1 is "shut down".
  expect(fs.readFileSync(path.join(dataDir, 'db/global/pg_control')).readUInt32LE(16)).toBe(1);

  await running({ dataDir, port: server.port });
  expect((await client.raw(paste)).text).toBe('first half, second half');
  expect((await client.get(link.url)).text).toBe('locked');
});

test('an expired paste is erased on a server with no traffic', async () => {
  const { server, client } = await running({ env: { ERASE_GRACE: '0', SWEEP_INTERVAL: '1s' } });
  const [brief, kept] = [
    await client.create('brief', { expires: '1s' }),
    await client.create('kept'),
  ];
  await expect.poll(() => bodyFiles(server.dataDir)).toEqual([expect.stringContaining(kept.id)]);
  expect((await client.raw(brief)).status).toBe(410);
});

test('unusual requests are answered: an offer to upgrade, TRACE, and a raw title', async () => {
  const { server, client } = await running();
  await client.get('/');
  const offer = { Connection: 'Upgrade, HTTP2-Settings', Upgrade: 'h2c', 'HTTP2-Settings': '' };
  expect((await client.post('text', {}, offer)).status).toBe(201);
  expect((await client.send('TRACE', '/')).status).toBe(405);

  const socket = net.connect(server.port, '127.0.0.1');
  socket.write('POST /api/v1/pastes?title=日本 HTTP/1.1\r\nHost: localhost\r\n\r\n');
  expect(await text(socket)).toMatch(/^HTTP\/1.1 400 [^]*percent-encoded/);
});
