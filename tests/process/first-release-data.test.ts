// The archive is a DATA_DIR as the first release left it, and the JSON is what that release was
// given and what it answered. Never make either again: if this fails, an upgrade would lose data.
import fs from 'node:fs';
import path from 'node:path';
import { buffer } from 'node:stream/consumers';
import zlib from 'node:zlib';
import tar from 'tar-stream';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { decryptPaste } from '@/lib/shared/encryption/encryption';
import { accountsOf, answer, bearer } from '../support/accounts';
import { clientOf, expectProblem, statusEverywhere, withPassword } from '../support/client';
import { remove, scratchFolder } from '../support/data-dir';
import { withDatabase } from '../support/database-files';
import { pastewell } from '../support/operator';
import { startServer } from '../support/server';
import { account, pastes } from './first-release-data.json';

async function unpack(folder) {
  const archive = fs.readFileSync(path.join(import.meta.dirname, 'first-release-data.tar.br'));
  const entries = tar.extract();
  entries.end(zlib.brotliDecompressSync(archive));
  for await (const entry of entries) {
    const { name, type, mode } = entry.header;
    const bytes = await buffer(entry);
    if (type === 'directory') fs.mkdirSync(path.join(folder, name), { mode });
    else fs.writeFileSync(path.join(folder, name), bytes, { mode });
  }
}

const dataDir = scratchFolder();
const server = {};
const client = clientOf(server);
const { signIn, describeAccount, statusAs } = accountsOf({ server, client });
const owner = bearer(account.token);
const bytesOf = ({ base64 }) => Buffer.from(base64, 'base64');

beforeAll(async () => {
  await unpack(dataDir);
  Object.assign(server, await startServer({ dataDir }));
});
afterAll(() => server.stop().then(() => remove(dataDir)));

test('the account keeps its password, its token and its pastes', async () => {
  expect(await statusAs(await signIn(account))).toBe(200);
  expect((await describeAccount(owner)).storage).toMatchObject(account.storage);
  const { items } = await answer(client.api('GET', 'pastes', owner));
  expect(items.map(({ id }) => id)).toEqual([pastes.file.id, pastes.private.id, pastes.public.id]);
});

test.each(['plain', 'public', 'windows-1252', 'utf-16', 'encrypted', 'file'])(
  'the %s paste has the same bytes and metadata',
  async (name) => {
    const paste = pastes[name];
    expect(await answer(client.metadata(paste, owner))).toMatchObject(paste.metadata);
    expect(await statusEverywhere(client, paste)).toEqual([200]);
    for (const headers of [{}, { 'Accept-Encoding': 'gzip' }]) {
      expect((await client.raw(paste, headers)).bytes).toEqual(bytesOf(paste));
    }
  },
);

test('pages show text in the charset that it was stored with', async () => {
  expect((await client.page(pastes['windows-1252'])).text).toContain('café au lait, € 3');
  expect((await client.page(pastes['utf-16'])).text).toContain('Größe: 5 €');
});

test('the encrypted paste opens with its key', async () => {
  const { bytes } = await client.raw(pastes.encrypted);
  const opened = await decryptPaste(new Uint8Array(bytes), pastes.encrypted.key);
  expect([opened.title, Buffer.from(opened.bytes).toString()]).toEqual(['plans', 'the plans']);
});

test.each([
  ['private', owner, 403],
  ['password', withPassword(pastes.password.password), 401],
])('the %s paste opens only as it did', async (name, headers, refusal) => {
  const paste = pastes[name];
  expect((await client.raw(paste)).status).toBe(refusal);
  expect(await answer(client.metadata(paste, headers))).toMatchObject(paste.metadata);
  expect((await client.reveal(paste, headers)).bytes).toEqual(bytesOf(paste));
});

test('the unread burn paste is read once', async () => {
  expect((await client.raw(pastes.burn)).status).toBe(403);
  expect((await client.reveal(pastes.burn)).bytes).toEqual(bytesOf(pastes.burn));
  expectProblem(await client.reveal(pastes.burn), 410, 'gone');
});

test.each([
  ['deleted', 410, 'deleted'],
  ['burned', 410, 'burned'],
  ['takenDown', 410, 'takedown'],
  ['legal', 451, 'legal'],
])('the %s paste is still gone', async (name, status, reason) => {
  expect(await statusEverywhere(client, pastes[name])).toEqual([status]);
  expect((await client.metadata(pastes[name])).json.reason).toBe(reason);
});

test('no body is taken for an orphan, an old delete token works, and so does a new paste', async () => {
  expect((await client.runJob('orphans')).json).toMatchObject({ orphans: 0, halted: null });
  expect((await client.remove(pastes.plain)).status).toBe(204);
  expect((await client.raw(await client.create('new', {}, owner))).text).toBe('new');
});

test('its pages have checksums, and it verifies, compacts and serves again', async () => {
  const run = (command) => pastewell({ DATA_DIR: dataDir }, command);
  await server.signal('SIGTERM');
  expect(await withDatabase(dataDir, (query) => query('SHOW data_checksums'))).toEqual([
    { data_checksums: 'on' },
  ]);
  for (const command of ['verify', 'compact', 'verify'])
    expect(await run(command)).toMatchObject({ code: 0, stdout: '' });
  Object.assign(server, await startServer({ dataDir, port: server.port }));
  expect((await client.reveal(pastes.private, owner)).bytes).toEqual(bytesOf(pastes.private));
});
