import fs from 'node:fs';
import path from 'node:path';
import { PGlite } from '@electric-sql/pglite';
import pLimit from 'p-limit';
import { afterAll, beforeAll, describe, expect, onTestFinished, test } from 'vitest';
import { keepUp } from '@/lib/infra/db/embedded/upkeep';
import { accountsOf } from '../support/accounts';
import { clientOf } from '../support/client';
import { newDataDir, remove } from '../support/data-dir';
import {
  copyOf,
  overwrite,
  PAGE,
  serving,
  snapshotOf,
  withDatabase,
} from '../support/database-files';
import { pastewell } from '../support/operator';
import { launch, startServer } from '../support/server';

const STACK_TRACE = /^\s+at /m;
const sound = {};

beforeAll(async () => {
  sound.dataDir = await newDataDir();
  const server = await startServer({ dataDir: sound.dataDir });
  const client = clientOf(server);
  await accountsOf({ server, client }).newAccount();
  sound.pastes = await pLimit(16).map(Array(300).keys(), (n) => client.create(`text ${n}`));
  await server.signal('SIGTERM');
  await withDatabase(sound.dataDir, async (query) => {
    const files = await query('SELECT relname, pg_relation_filepath(oid) AS file FROM pg_class');
    sound.files = Object.fromEntries(files.map(({ relname, file }) => [relname, file]));
    const rows = await query("SELECT id FROM pastes WHERE ctid >= '(2,0)' AND ctid < '(3,0)'");
    sound.onThirdPage = rows.map(({ id }) => id).sort();
  });
});
afterAll(() => remove(sound.dataDir));

/** A copy of the sound installation. */
function installation() {
  const dataDir = copyOf(sound.dataDir);
  const fileOf = (name) => path.join(dataDir, 'db', sound.files[name] ?? name);
  return { dataDir, fileOf, run: (...args) => pastewell({ DATA_DIR: dataDir }, ...args) };
}

async function refusalOf(dataDir) {
  const server = await launch({ dataDir });
  onTestFinished(server.stop);
  expect(await server.exited, server.output()).toBe(1);
  expect(server.output()).not.toMatch(STACK_TRACE);
  return server.output();
}

const zero = (file, page) => overwrite(file, page * PAGE, Buffer.alloc(PAGE));
const empty = (folder) => (remove(folder), fs.mkdirSync(folder));

describe('a database that cannot be opened', () => {
  test.each([
    ['PG_VERSION', remove, 'PG_VERSION is missing'],
    ['PG_VERSION', fs.truncateSync, 'PG_VERSION is empty'],
    ['global/pg_control', fs.truncateSync, 'pg_control is empty'],
    ['.', empty, 'is empty. Check that its disk is mounted'],
  ])('is left untouched by the server and by commands: %s, %#', async (name, damage, reason) => {
    const { dataDir, fileOf, run } = installation();
    damage(fileOf(name));
    const before = snapshotOf(dataDir);

    expect(await refusalOf(dataDir)).toContain(reason);
    for (const command of [['verify'], ['migrate'], ['compact'], ['backup', '-']]) {
      const { code, stderr } = await run(...command);
      expect([code, stderr]).toEqual([1, expect.stringContaining(reason)]);
      expect(stderr).not.toMatch(STACK_TRACE);
    }
    expect(snapshotOf(dataDir)).toEqual(before);
  });

  test.each([
    ['global/pg_control', (file) => overwrite(file, 40, Buffer.from('rot')), /incorrect checksum/],
    ['PG_VERSION', (file) => fs.writeFileSync(file, '12\n'), /incompatible/],
    ['pg_wal', empty, /checkpoint/],
    ['base', empty, /does not exist/],
    ['_prisma_migrations', (file) => zero(file, 0), /damaged \(invalid page.*Restore a backup/],
    ['installation', (file) => zero(file, 0), /damaged \(invalid page.*Restore a backup/],
  ])('is refused in a sentence: %s', async (name, damage, reason) => {
    const { dataDir, fileOf, run } = installation();
    damage(fileOf(name));
    expect(await refusalOf(dataDir)).toMatch(reason);
    const { code, stderr } = await run('verify');
    expect([code, stderr]).toEqual([1, expect.stringMatching(reason)]);
    expect(stderr).not.toMatch(STACK_TRACE);
  });

  test('so is one whose commits are not synced', async () => {
    const { dataDir, fileOf } = installation();
    fs.appendFileSync(fileOf('postgresql.auto.conf'), 'synchronous_commit = off\n');
    expect(await refusalOf(dataDir)).toContain('does not sync its commits');
  });
});

describe('a damaged page of pastes', () => {
  test.each([
    ['zeroed', (file) => zero(file, 2)],
    ['changed', (file) => overwrite(file, 3 * PAGE - 20, Buffer.from('rot'))],
  ])('that is %s answers 503, fails verify, and can be salvaged', async (_, damage) => {
    const { dataDir, fileOf, run } = installation();
    damage(fileOf('pastes'));
    async function idsByStatus() {
      const { server, client } = await serving(dataDir);
      const ids = {};
      for (const paste of sound.pastes)
        (ids[(await client.raw(paste)).status] ??= []).push(paste.id);
      expect((await client.post('new')).status).toBe(201);
      await server.signal('SIGTERM');
      return Object.fromEntries(Object.entries(ids).map(([status, all]) => [status, all.sort()]));
    }
    const others = sound.pastes
      .map(({ id }) => id)
      .filter((id) => !sound.onThirdPage.includes(id))
      .sort();

    expect(await idsByStatus()).toEqual({ 200: others, 503: sound.onThirdPage });
    expect(await run('verify')).toEqual({
      code: 1,
      stdout: expect.stringMatching(/^pastes\tdatabase\tdamaged\tinvalid page in block 2 /),
      stderr: expect.stringMatching(/^Found 1 damaged table.*Restore a backup.*--salvage/),
    });
    for (const command of [['compact'], ['backup', path.join(dataDir, 'backup.tar')]]) {
      const { code, stderr } = await run(...command);
      expect([code, stderr]).toEqual([1, expect.stringContaining('invalid page in block 2')]);
      expect(stderr).not.toMatch(STACK_TRACE);
    }

    expect(await run('compact', '--salvage')).toMatchObject({ code: 0 });
    expect(fs.readdirSync(dataDir)).toContainEqual(expect.stringMatching(/^db\.damaged-/));
    expect(await idsByStatus()).toEqual({ 200: others, 404: sound.onThirdPage });
    const { code, stdout } = await run('verify');
    expect([code, stdout.match(/\w+(?=\.\w+\thome\tno row)/g).sort()]).toEqual([
      1,
      sound.onThirdPage,
    ]);
  });

  test('is found through a running server that has the sound page in memory', async () => {
    const { dataDir, fileOf, run } = installation();
    await serving(dataDir);
    const verified = { code: 0, stdout: '', stderr: 'Checked 300 bodies.\n' };
    expect(await run('verify')).toEqual(verified);
    expect(await run('verify')).toEqual(verified);
    zero(fileOf('pastes'), 2);
    expect(await run('verify')).toMatchObject({
      code: 1,
      stdout: expect.stringMatching(/^pastes\t/),
    });
  });

  test('is not confused with the unused pages that a crash leaves', async () => {
    const { dataDir, fileOf, run } = installation();
    fs.appendFileSync(fileOf('pastes'), Buffer.alloc(3 * PAGE));
    const { client } = await serving(dataDir);
    await pLimit(16).map(Array(100).keys(), (n) => client.create(`more ${n}`));
    expect(await run('verify')).toEqual({ code: 0, stdout: '', stderr: 'Checked 400 bodies.\n' });
  });
});

describe('verify', () => {
  test.each([
    ['users', 'users', (file) => zero(file, 0)],
    ['pastes_erase_at_idx', 'pastes', (file) => zero(file, 1)],
    ['pastes', 'pastes', (file) => fs.truncateSync(file, 2 * PAGE)],
    ['api_tokens', 'api_tokens', remove],
  ])('finds damage to %s', async (name, table, damage) => {
    const { fileOf, run } = installation();
    damage(fileOf(name));
    const { code, stdout } = await run('verify');
    expect([code, stdout]).toEqual([1, expect.stringMatching(`^${table}\tdatabase\tdamaged\t`)]);
  });

  test('finds a row that an index lacks, as when a write to the index was lost', async () => {
    const { dataDir, fileOf, run } = installation();
    const older = fs.readFileSync(fileOf('pastes_erase_at_idx'));
    const { server, client } = await serving(dataDir);
    await client.create('one more');
    await server.signal('SIGTERM');
    fs.writeFileSync(fileOf('pastes_erase_at_idx'), older);
    const { code, stdout } = await run('verify');
    expect([code, stdout]).toEqual([1, expect.stringMatching(/lacks matching index tuple/)]);
  });

  test('finds a body whose row has vanished', async () => {
    const { dataDir, run } = installation();
    const [{ id }] = sound.pastes;
    await withDatabase(dataDir, (query) => query(`DELETE FROM pastes WHERE id = '${id}'`));
    expect(await run('verify')).toEqual({
      code: 1,
      stdout: expect.stringMatching(`^\\S+/${id}\\.\\w+\thome\tno row\tnot repaired\n$`),
      stderr: expect.stringMatching(/Found 1 body with no row.*restore a backup/),
    });
  });

  test('does not take a create that is under way for a lost row', async () => {
    const { dataDir, run } = installation();
    const { client } = await serving(dataDir);
    let isDone = false;
    const creating = Array.from({ length: 4 }, async () => {
      while (!isDone) await client.create('meanwhile');
    });
    const verified = await run('verify');
    isDone = true;
    await Promise.all(creating);
    expect(verified).toMatchObject({ code: 0, stdout: '' });
  });
});

test('a table that cannot be vacuumed does not stop checkpoints', async () => {
  const { dataDir, fileOf } = installation();
  overwrite(fileOf('pastes'), 3 * PAGE - 20, Buffer.from('rot'));
  const pglite = await PGlite.create(path.join(dataDir, 'db'));
  onTestFinished(() => pglite.close());
  const lastCheckpoint = async () =>
    (await pglite.query('SELECT redo_lsn FROM pg_control_checkpoint()')).rows;
  // Enough changes for a vacuum of the table, and enough log for a checkpoint.
  await pglite.exec(`
    INSERT INTO pastes SELECT copy.* FROM pastes one, generate_series(1, 2000) n,
      jsonb_populate_record(one, jsonb_build_object('id', n)) copy WHERE one.ctid = '(0,1)';
    SELECT pg_logical_emit_message(true, 'test', repeat('x', 17 * 1024 * 1024))`);

  const before = await lastCheckpoint();
  await expect(keepUp(pglite)).rejects.toThrow('invalid page');
  expect(await lastCheckpoint()).not.toEqual(before);
});
