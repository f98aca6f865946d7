import { spawnSync } from 'node:child_process';
import { createHash, randomUUID } from 'node:crypto';
import fs from 'node:fs';
import path from 'node:path';
import { afterAll, beforeAll, expect, test, vi } from 'vitest';
import { accountsOf, answer } from '../support/accounts';
import { clientOf, times } from '../support/client';
import { newDataDir, remove, root } from '../support/data-dir';
import { copyOf, foundUnder, serving, withDatabase } from '../support/database-files';
import { pastewell } from '../support/operator';
import { bareEnvironment, NODE_FLAGS, startServer } from '../support/server';
import { canTrace } from '../support/strace';

const KEPT_TITLE = 'a title that stays';
const site = { erased: [] };
const compact = (dataDir) => pastewell({ DATA_DIR: dataDir }, 'compact');
const databasesIn = (dataDir) => fs.readdirSync(dataDir).filter((name) => name.startsWith('db'));

function contentsOf(dataDir) {
  return withDatabase(dataDir, async (query) => {
    // Only tables are copied, so a migration that adds a sequence must teach `compact` about it.
    expect(await query('SELECT * FROM pg_sequences')).toEqual([]);
    const contents = {};
    for (const { tablename } of await query("SELECT * FROM pg_tables WHERE schemaname = 'public'"))
      contents[tablename] = await query(`SELECT t::text AS row FROM ${tablename} t ORDER BY 1`);
    return contents;
  });
}

beforeAll(async () => {
  const dataDir = (site.dataDir = await newDataDir());
  let server = await startServer({ dataDir, env: { ERASE_GRACE: '0' } });
  const client = clientOf(server);
  const { newAccount } = accountsOf({ server, client });
  const leaver = await newAccount({ email: `${randomUUID()}@example.com` });
  site.stayer = await newAccount();
  site.kept = await client.create('kept', { title: KEPT_TITLE }, site.stayer.headers);
  site.erased.push(leaver.email);
  const burns = await times(10, () => {
    const [text, title] = [randomUUID(), randomUUID()];
    site.erased.push(title, createHash('sha256').update(text).digest('hex'));
    return client.create(text, { title, burn: true });
  });
  await server.signal('SIGTERM');

  // Now the planner's statistics hold them too, and so does a copy as a migration makes one.
  await withDatabase(dataDir, (query) => query('ANALYZE'));
  fs.cpSync(path.join(dataDir, 'db'), path.join(dataDir, 'db.before-x'), { recursive: true });

  server = await startServer({ dataDir, port: server.port, env: { ERASE_GRACE: '0' } });
  for (const burn of burns) expect((await client.reveal(burn)).status).toBe(200);
  await answer(client.api('DELETE', 'account', leaver.headers, { password: leaver.password }), 204);
  const isSwept = async () => (await client.runJob('sweep').then(client.countBodies)) === 1;
  await vi.waitUntil(isSwept, { timeout: 60_000 });
  await server.signal('SIGTERM');
  site.burned = burns[0];
  site.contents = await contentsOf(dataDir);
});
afterAll(() => remove(site.dataDir));

test('nothing that was erased stays in any file, and every row is as it was', async () => {
  const dataDir = copyOf(site.dataDir);
  expect(foundUnder(path.join(dataDir, 'db'), site.erased)).toEqual(site.erased);

  expect(await compact(dataDir)).toEqual({
    code: 0,
    stdout: '',
    stderr: `Removed ${path.join(dataDir, 'db.before-x')}\nCompacted the database.\n`,
  });
  expect(foundUnder(dataDir, [KEPT_TITLE, ...site.erased])).toEqual([KEPT_TITLE]);
  expect(databasesIn(dataDir)).toEqual(['db']);
  expect(await contentsOf(dataDir)).toEqual(site.contents);

  const { client } = await serving(dataDir);
  expect((await client.raw(site.kept)).text).toBe('kept');
  expect((await client.raw(site.burned)).status).toBe(410);
  expect((await client.post('new', {}, site.stayer.headers)).status).toBe(201);
  expect(await pastewell({ DATA_DIR: dataDir }, 'verify')).toMatchObject({ code: 0 });
  expect(await compact(dataDir)).toMatchObject({
    code: 1,
    stderr: expect.stringContaining('A server is using the database. Stop it'),
  });
});

test.runIf(canTrace()).each([
  ['the new database is whole', 'db.unfinished', ['db', 'db.unfinished']],
  ['the old one is moved away', 'db', ['db', 'db.replacement']],
  ['the new one takes its place', 'db.replacement', ['db.replacement', 'db.unfinished']],
])('kill -9 just before %s loses nothing', async (_, renamed, left) => {
  const dataDir = copyOf(site.dataDir);
  const killAtRename = ['-P', path.join(dataDir, renamed), '-e', 'trace=/^rename'];
  const { signal } = spawnSync(
    'strace',
    [
      ...['-f', ...killAtRename, '-e', 'inject=/^rename:signal=KILL'],
      ...[process.execPath, ...NODE_FLAGS, 'dist/cli.js', 'compact'],
    ],
    { cwd: root, env: { ...bareEnvironment(), DATA_DIR: dataDir } },
  );
  expect(signal).toBe('SIGKILL');
  expect(databasesIn(dataDir)).toEqual([...left, 'db.before-x'].sort());

  expect(await pastewell({ DATA_DIR: dataDir }, 'migrate')).toMatchObject({ code: 0 });
  expect(await contentsOf(dataDir)).toEqual(site.contents);
  expect(await compact(dataDir)).toMatchObject({ code: 0 });
  expect([databasesIn(dataDir), foundUnder(dataDir, site.erased)]).toEqual([['db'], []]);
});

test('it refuses a database that is a link, whose files would stay', async () => {
  const dataDir = copyOf(site.dataDir);
  fs.renameSync(path.join(dataDir, 'db'), path.join(dataDir, 'elsewhere'));
  fs.symlinkSync('elsewhere', path.join(dataDir, 'db'));
  expect(await compact(dataDir)).toMatchObject({
    code: 1,
    stderr: expect.stringMatching(/a link/),
  });
});
