// A cluster that an older release distributed and filled. TEST_OLD_CHECKOUT is that release, built.
import { execFile, spawn } from 'node:child_process';
import { randomBytes } from 'node:crypto';
import { once } from 'node:events';
import { promisify } from 'node:util';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { DISTRIBUTED } from '@/lib/infra/db/postgres/citus';
import { encryptPaste } from '@/lib/shared/encryption/encryption';
import { query } from '../../scripts/stack/postgres.mjs';
import { accountsOf, answer, bearer, PASSWORD, putFile } from '../support/accounts';
import { ADMIN, clientOf, times, withPassword } from '../support/client';
import { pastewell } from '../support/operator';
import { ADMIN_TOKEN, bareEnvironment, freePort, untilReady } from '../support/server';
import { realStack, untilJobsAreDone } from '../support/stack';
import { acrossShards } from './across-shards';
import { hasCitus, installationsOn, shard, WORKERS } from './citus-cluster';
import { report } from './load';

const { TEST_OLD_CHECKOUT } = process.env;
if (hasCitus && !TEST_OLD_CHECKOUT)
  console.warn('Skipping the upgrade, which needs an older build at TEST_OLD_CHECKOUT.');

const OF_EACH_KIND = 8;
const inOldCheckout = (env) => ({ cwd: TEST_OLD_CHECKOUT, env: { ...bareEnvironment(), ...env } });

/** Its `call` is a plain fetch, since the test client holds replies to today's OpenAPI document. */
async function startOldServer(env) {
  const port = await freePort();
  const settings = {
    ...env,
    PORT: `${port}`,
    ADMIN_TOKEN,
    RATE_LIMITS: 'off',
    OVERLOAD_LAG_MS: '0',
  };
  const child = spawn(process.execPath, ['dist/server.js'], inOldCheckout(settings));
  let output = '';
  for (const stream of [child.stdout, child.stderr])
    stream.on('data', (chunk) => (output += chunk));
  const exited = once(child, 'close');
  await untilReady({
    port,
    exited,
    isRunning: () => child.exitCode === null,
    output: () => output,
  });

  async function call(method, path, headers, body) {
    const reply = await fetch(`http://localhost:${port}/api/v1/${path}`, { method, headers, body });
    const text = await reply.text();
    expect(reply.ok, text).toBe(true);
    return text.startsWith('{') ? JSON.parse(text) : text;
  }
  return { call, stop: () => (child.kill(), exited) };
}

async function fill({ call }) {
  const post = (path, headers, fields) => call('POST', path, headers, JSON.stringify(fields));
  const accounts = await times(3, async (at) => {
    const fields = { username: `old-user-${at}`, password: PASSWORD };
    await post('accounts', ADMIN, fields);
    const { token } = await post('tokens', {}, { ...fields, name: 'old' });
    return { ...fields, headers: bearer(token) };
  });
  const { headers: owner } = accounts[0];
  const newBytes = () =>
    Buffer.from(`okapi é\r\n${randomBytes(3000).toString('hex').replace(/.{8}/g, '$& ')}`);

  async function create(options, headers = {}, bytes = newBytes()) {
    return { ...(await call('POST', `pastes?${options}`, headers, bytes)), bytes, headers };
  }
  async function then(method, rest, headers, body) {
    const paste = await create(rest === '/reveal' ? 'burn=true' : '', accounts[1].headers);
    await call(method, `pastes/${paste.id}${rest}`, headers, body);
    return paste;
  }
  const makers = {
    anonymous: () => create('visibility=public&title=Old'),
    owned: () => create('', owner),
    private: () => create('visibility=private', owner),
    password: () => create('', withPassword('sesame')),
    burn: () => create('burn=true'),
    async encrypted() {
      const details = { title: null, syntax: null, charset: 'utf-8', bytes: newBytes() };
      return create('encrypted=true', {}, Buffer.from((await encryptPaste(details)).envelope));
    },
    async uploaded() {
      const [bytes, { headers }] = [randomBytes(300_000), accounts[2]];
      const file = await post('uploads', headers, { size: bytes.length });
      expect(await putFile(file, bytes)).toBe(200);
      await post(`uploads/${file.id}/complete`, headers);
      return { ...file, bytes, headers };
    },
    reported: () => then('POST', '/reports', {}, '{"reason":"copyright"}'),
    burned: () => then('POST', '/reveal', {}),
    deleted: () => then('DELETE', '', accounts[1].headers),
  };
  const pastes = {};
  for (const [kind, make] of Object.entries(makers)) {
    pastes[kind] = [];
    while (pastes[kind].length < OF_EACH_KIND) pastes[kind].push(await make());
  }
  return { accounts, pastes };
}

describe.runIf(hasCitus && TEST_OLD_CHECKOUT)('an upgraded cluster', { timeout: 600_000 }, () => {
  const stack = realStack();
  const install = installationsOn(stack);
  const server = {};
  const client = clientOf(server);
  let env, accounts, pastes;
  const idsOf = (list) => list.map(({ id }) => id).sort();
  const listed = async (filter) =>
    idsOf((await answer(client.api('GET', `pastes?${filter}`, accounts[0].headers))).items);

  beforeAll(async () => {
    env = await install({ DATA_DIR: stack.folder, MIN_FREE_DISK: '0', ERASE_GRACE: '0' });
    const command = ['scripts/pastewell.mjs', 'shard', '--shards', '6', '--worker'];
    await promisify(execFile)(
      process.execPath,
      [...command, ...WORKERS.slice(0, 2)],
      inOldCheckout(env),
    );
    const old = await startOldServer(env);
    // Its last jobs are left for the new release to run.
    ({ accounts, pastes } = await fill(old).finally(old.stop));
    Object.assign(server, await stack.startInstance(env));
  }, 600_000);
  afterAll(() => server.stop?.());

  async function expectOldData() {
    const { burn: _unread, burned, deleted, ...readable } = pastes;
    for (const paste of Object.values(readable).flat()) {
      const { status, bytes } = await client.reveal(paste, paste.headers);
      expect([status, bytes.equals(paste.bytes)]).toEqual([200, true]);
    }
    for (const paste of [...burned, ...deleted])
      expect((await client.reveal(paste)).status).toBe(410);
    for (const paste of pastes.private) expect((await client.reveal(paste)).status).toBe(403);
    for (const paste of pastes.password) expect((await client.reveal(paste)).status).toBe(401);

    const { items } = await answer(client.api('GET', 'admin/reports?limit=100', ADMIN));
    expect(items.map(({ pasteId }) => pasteId).sort()).toEqual(idsOf(pastes.reported));
    const owned = idsOf([...pastes.owned, ...pastes.private]);
    expect(await listed('')).toEqual(owned);
    await expect.poll(() => listed('q=okapi'), { timeout: 200_000 }).toEqual(owned);
    for (const account of accounts)
      expect(await accountsOf({ server, client }).signIn(account)).not.toBeNull();
  }

  describe('before its new tables are distributed', () => {
    test('has all that it had, and has indexed it', expectOldData);
    acrossShards({ server, client });
  });

  describe('after that', () => {
    test('`shard` names the new tables, and --rebalance puts them beside the pastes', async () => {
      expect((await pastewell(env, 'shard')).stdout).toContain(
        'Not distributed yet: search_entries. Run this with --rebalance.',
      );
      expect(await shard(env, '--rebalance')).toEqual([3, 3]);
      const beside = await query(
        env.DATABASE_URL,
        `SELECT table_name::text AS name, distribution_column AS key FROM citus_tables
         WHERE colocation_id = (SELECT colocation_id FROM citus_tables WHERE table_name = 'pastes'::regclass)`,
      );
      expect(Object.fromEntries(beside.map(({ name, key }) => [name, key]))).toEqual(DISTRIBUTED);
      expect(await shard(env, '--worker', WORKERS[2])).toEqual([2, 2, 2]);
    });

    test('still has all that it had', expectOldData);
    acrossShards({ server, client });

    test('an old burn paste opens once, and an old delete token edits and deletes', async () => {
      for (const paste of pastes.burn) {
        expect((await client.reveal(paste)).bytes).toEqual(paste.bytes);
        expect((await client.reveal(paste)).status).toBe(410);
      }
      for (const paste of pastes.anonymous) {
        const token = { 'X-Delete-Token': paste.deleteToken };
        const edited = await client.create('edited', { revises: paste.id }, token);
        await answer(client.remove(paste), 204);
        expect((await client.reveal(edited)).status).toBe(410);
      }
      await untilJobsAreDone(env.DATABASE_URL);
      expect(await pastewell(env, 'verify')).toMatchObject({ code: 0 });
      report(
        `${accounts.length} accounts, and ${OF_EACH_KIND} each of ${Object.keys(pastes).join(', ')}`,
      );
    });
  });
});
