import { randomBytes } from 'node:crypto';
import fs from 'node:fs';
import path from 'node:path';
import { describe, expect, onTestFinished, test } from 'vitest';
import { RESTORE_MARKER } from '@/lib/infra/data-dir/unfinished-restore';
import { MIB } from '@/lib/shared/units/size';
import { query } from '../../scripts/stack/postgres.mjs';
import { accountsOf, answer } from '../support/accounts';
import { ADMIN, clientOf, withPassword } from '../support/client';
import { bodyFiles, newDataDir } from '../support/data-dir';
import { pastewell } from '../support/operator';
import { startServer } from '../support/server';
import { hasStack, realStack } from '../support/stack';

async function expectRun(running, code, words) {
  const result = await running;
  expect(result).toMatchObject({ code, stderr: expect.stringMatching(words) });
  return result;
}

describe.runIf(hasStack)('moving', () => {
  const stack = realStack();
  const inScratch = (name) => path.join(stack.folder, name);

  async function open(starting) {
    const server = await starting;
    onTestFinished(server.stop);
    const client = clientOf(server);
    return { server, client, ...accountsOf({ server, client }) };
  }

  test('a running laptop moves to Postgres and S3 and back, with every link and account', async () => {
    const laptop = { DATA_DIR: await newDataDir(inScratch('laptop')) };
    const first = await open(startServer({ dataDir: laptop.DATA_DIR }));
    const { client } = first;
    const account = await first.newAccount();
    const fileBytes = randomBytes(2 * MIB);
    const file = await first.upload(account.headers, fileBytes);
    const plain = await client.create('\ufeff日本😀\r\n', { title: 'a "title"' });
    const owned = await client.create('private', { visibility: 'private' }, account.headers);
    const locked = await client.create('locked', {}, withPassword('open sesame'));
    const retry = { 'Idempotency-Key': 'a-key-that-outlives-the-move' };
    const keyed = await client.create('keyed', {}, retry);
    const burns = [
      await client.create('a', { burn: true }),
      await client.create('b', { burn: true }),
    ];
    const doomed = [await client.create('first'), await client.create('second')];
    const expired = await client.create('expired', { expires: '1s' });
    const [erased, legal] = [await client.create('erased'), await client.create('legal')];
    await client.remove(erased);
    await client.runJob('sweep');
    const takedown = { reason: 'a court order', legal: true };
    await answer(client.api('POST', `admin/pastes/${legal.id}/takedown`, ADMIN, takedown), 204);
    await expect.poll(async () => (await client.raw(expired)).status).toBe(410);

    async function expectIntact({ client, describeAccount }, toDelete) {
      expect((await client.raw(plain)).text).toBe('\ufeff日本😀\r\n');
      expect((await client.metadata(plain)).json).toMatchObject({
        title: 'a "title"',
        expiresAt: plain.expiresAt,
      });
      expect((await client.raw(file)).bytes.equals(fileBytes)).toBe(true);
      expect((await client.reveal(owned, account.headers)).text).toBe('private');
      expect((await client.reveal(owned)).status).toBe(403);
      expect((await client.reveal(locked, withPassword('open sesame'))).text).toBe('locked');
      expect((await client.post('keyed', {}, retry)).json.deleteToken).toBe(keyed.deleteToken);
      const ended = await Promise.all([expired, erased, legal].map((it) => client.metadata(it)));
      expect(ended.map(({ status, json }) => `${status} ${json.reason}`)).toEqual([
        '410 expired',
        '410 deleted',
        '451 legal',
      ]);
      expect((await describeAccount(account.headers)).username).toBe(account.username);
      expect((await client.remove(toDelete)).status).toBe(204);
    }

    const out = inScratch('out.tar');
    await expectRun(
      pastewell(laptop, 'backup', out),
      0,
      /Backed up 12 pastes, 11 bodies and 1 account/,
    );
    expect(fs.statSync(out).mode & 0o777).toBe(0o600);
    await expectRun(pastewell(laptop, 'backup', out), 1, /already exists/);
    await expectRun(
      pastewell(laptop, 'undo-expiries', '1h', '--dry-run'),
      0,
      /Would bring back 1 paste/,
    );
    fs.writeFileSync(bodyFiles(laptop.DATA_DIR, plain.id)[0], 'rot');
    const verified = await expectRun(
      pastewell(laptop, 'verify'),
      1,
      /Checked 11 bodies.\nFound 1 bad copy/,
    );
    expect(verified.stdout).toMatch(
      new RegExp(`^\\S+/${plain.id}\\.\\w+\thome\tdamaged\tnot repaired\n$`),
    );
    await first.server.stop();

    const site = await stack.newInstallation();
    const cut = inScratch('cut.tar');
    fs.writeFileSync(cut, fs.readFileSync(out).subarray(0, -2048));
    await expectRun(pastewell(site, 'restore', cut), 1, /truncated/);
    expect(
      await query(site.DATABASE_URL, "SELECT FROM pg_tables WHERE schemaname = 'public'"),
    ).toEqual([]);
    await expectRun(
      pastewell(site, 'restore', out, '--keep-unread-burns'),
      0,
      /Restored 12 pastes/,
    );

    const second = await open(stack.startInstance(site));
    await expectIntact(second, doomed[0]);
    await second.newToken(account);
    expect((await second.client.reveal(burns[0])).text).toBe('a');
    const back = inScratch('back.tar');
    await expectRun(pastewell(site, 'backup', back), 0, /Backed up 12 pastes, 9 bodies/);
    await expectRun(pastewell(site, 'restore', back), 1, /A server is using this database/);
    await second.server.stop();
    await query(site.DATABASE_URL, 'INSERT INTO markers VALUES ($1, $2)', [RESTORE_MARKER, 'any']);
    await expect(stack.startInstance({ ...site, ROLE: 'worker' })).rejects.toThrow(/not finished/);

    const home = { DATA_DIR: await newDataDir(inScratch('home')) };
    await expectRun(
      pastewell(home, 'restore', back),
      0,
      /Deleted 1 view-limited paste.*\n.*AUTH_SECRET/,
    );
    const third = await open(startServer({ dataDir: home.DATA_DIR }));
    await expectIntact(third, doomed[1]);
    for (const gone of [...burns, ...doomed])
      expect((await third.client.reveal(gone)).status).toBe(410);
  }, 600_000);

  test('verify does not take a replica bucket that is still to be filled for damage', async () => {
    const site = await stack.newInstallation();
    const { server, client } = await open(stack.startInstance(site));
    await client.create('text');
    await server.stop();

    const { S3_BUCKET } = await stack.newInstallation();
    const verify = (...flags) =>
      pastewell({ ...site, S3_REPLICA_BUCKET: S3_BUCKET }, 'verify', ...flags);
    const rehearsal = await expectRun(verify('--dry-run'), 0, /Would copy 1 to the replica/);
    expect(rehearsal.stdout).toBe('');
    await expectRun(verify(), 0, /Copied 1 to the replica/);
    await expectRun(verify('--dry-run'), 0, /Checked 1 body.\n$/);
  }, 600_000);
});
