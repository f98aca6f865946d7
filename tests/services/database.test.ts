import fs from 'node:fs';
import path from 'node:path';
import { describe, expect, onTestFinished, test } from 'vitest';
import { keepUp } from '@/lib/infra/db/embedded/upkeep';
import { migrate } from '@/lib/infra/db/migrate';
import { DISTRIBUTED } from '@/lib/infra/db/postgres/citus';
import { remove, root, scratchFolder } from '../support/data-dir';
import { driftFrom } from '../support/schema-engine';
import { inProcessApp, MIGRATIONS } from '../support/services';

const app = inProcessApp();
const schema = fs.readFileSync(path.join(root, 'prisma/schema.prisma'), 'utf8');
const rowsOf = async (sql, parameters) => (await app.pglite.query(sql, parameters)).rows;

describe('the migrations', () => {
  test('make exactly what the Prisma schema describes', async () => {
    expect(await driftFrom(app.pglite, schema)).toBe('');
  });

  test.each([
    [
      'column',
      schema.replace('model Paste {', 'model Paste {\n  extra String?'),
      /ADD COLUMN\s+"extra"/,
    ],
    ['index condition', schema.replace('"run_at IS NOT NULL"', '"attempts > 0"'), /outbox_topic/],
  ])('are seen to differ from a schema with another %s', async (_name, changed, drift) => {
    expect(await driftFrom(app.pglite, changed)).toMatch(drift);
  });

  function copyOfMigrations() {
    const folder = scratchFolder();
    fs.cpSync(MIGRATIONS, folder, { recursive: true });
    onTestFinished(() => remove(folder));
    return folder;
  }

  test('are applied once, and one that fails leaves nothing behind', async () => {
    const folder = copyOfMigrations();
    expect(await migrate(app.pglite, folder)).toEqual([]);
    fs.mkdirSync(path.join(folder, '99990101000000_broken'));
    fs.writeFileSync(
      path.join(folder, '99990101000000_broken/migration.sql'),
      'CREATE TABLE half (a int); SELECT 1/0;',
    );

    await expect(migrate(app.pglite, folder)).rejects.toThrow(/division by zero/);
    expect(await rowsOf("SELECT to_regclass('half') AS found")).toEqual([{ found: null }]);
    expect(await migrate(app.pglite, MIGRATIONS)).toEqual([]);
  });

  test('refuse a database from a newer release, or a file that has been edited', async () => {
    const folder = copyOfMigrations();
    const first = path.join(folder, fs.readdirSync(folder).sort()[0]);
    fs.appendFileSync(path.join(first, 'migration.sql'), '\n');
    await expect(migrate(app.pglite, folder)).rejects.toThrow(/has been edited/);
    remove(first);
    await expect(migrate(app.pglite, folder)).rejects.toThrow(/newer Pastewell/);
  });
});

describe('for Citus', () => {
  const tables = [...schema.matchAll(/((?:^\/\/\/.*\n)*)model \w+ \{[^]*?@@map\("(\w+)"\)/gm)].map(
    ([, comment, name]) => ({
      name,
      column: /Distributed by `(\w+)`/.exec(comment)?.[1],
      whole: comment.includes('Not distributed'),
    }),
  );
  const distributed = tables.filter(({ column }) => column);

  test('every table says whether it is distributed', async () => {
    const all = await rowsOf(
      "SELECT tablename FROM pg_tables WHERE schemaname = 'public' AND tablename !~ '^_'",
    );
    const decided = tables.filter(({ column, whole }) => column || whole);
    expect(decided.map(({ name }) => name).sort()).toEqual(
      all.map(({ tablename }) => tablename).sort(),
    );
    expect(distributed.map(({ name }) => name)).toEqual(
      expect.arrayContaining(['pastes', 'outbox', 'idempotency_keys']),
    );
  });

  test('`pastewell shard` distributes just those that say so', () => {
    expect(DISTRIBUTED).toEqual(
      Object.fromEntries(distributed.map(({ name, column }) => [name, column])),
    );
  });

  test.each(distributed)('every unique key of $name includes $column', async ({ name, column }) => {
    const keys = await rowsOf(
      `SELECT array(SELECT attname::text FROM pg_attribute WHERE attrelid = indrelid AND attnum = ANY (indkey)) AS columns
       FROM pg_index WHERE indrelid = $1::regclass AND indisunique`,
      [name],
    );
    expect(keys).not.toEqual([]);
    for (const { columns } of keys) expect(columns).toContain(column);
  });

  test.each(distributed)('$name has no trigger, foreign key or sequence', async ({ name }) => {
    const found = await rowsOf(
      `SELECT tgname::text FROM pg_trigger WHERE tgrelid = $1::regclass
       UNION SELECT attname::text FROM pg_attribute
       WHERE attrelid = $1::regclass AND attnum > 0 AND NOT attisdropped
         AND pg_get_serial_sequence($1::regclass::text, attname) IS NOT NULL`,
      [name],
    );
    expect(found).toEqual([]);
  });
});

describe('the statements that go around Prisma', () => {
  const ODD = '\\ "\' {a,b} NULL $1 é😀';
  const SAMPLES = {
    String: ODD,
    Int: -(2 ** 31),
    Float: 31_536_000_000,
    Boolean: true,
    DateTime: new Date('2031-02-03T04:05:06.070Z'),
    Visibility: 'private',
    EndReason: 'legal',
  };
  const fields = [
    ...schema
      .match(/model Paste \{[^@][^]*?@@/)[0]
      .matchAll(/^ {2}(\w+) +(\w+)(\??)(?!.*@ignore)/gm),
  ];

  test.each(['set', 'null'])(
    'keep every field of a paste, with the optional ones %s',
    async (form) => {
      const paste = Object.fromEntries(
        fields.map(([, name, type, optional]) => [
          name,
          optional && form === 'null' ? null : SAMPLES[type],
        ]),
      );
      Object.assign(paste, { id: `${ODD} ${form}`, ownerId: null });
      expect(await app.db.insertPastes([{ paste, key: null }], 0)).toEqual(['created']);
      expect(await app.prisma.paste.findMany({ where: { id: paste.id } })).toEqual([paste]);
      expect(await app.db.findPastes([paste.id, ODD, 'NULL', ''])).toEqual([paste]);
    },
  );
});

describe('the embedded database', () => {
  test('reports a commit that fails, which its adapter would let pass', async () => {
    await app.pglite.exec('CREATE TEMP TABLE late (a int UNIQUE DEFERRABLE INITIALLY DEFERRED)');
    const failsAtCommit = () =>
      app.prisma.$transaction((tx) => tx.$executeRaw`INSERT INTO late VALUES (1), (1)`);
    await expect(app.checked(failsAtCommit)).rejects.toThrow(/duplicate key/);
    await expect(app.checked(() => app.db.findPastes([]))).resolves.toEqual([]);
  });

  test('reports each way that a prepared statement fails, keeps nothing of it, and goes on', async () => {
    const INSERT = 'INSERT INTO tried SELECT 6 / unnest($1::int[]) RETURNING a::text';
    const { run } = app;
    await expect(run(INSERT, '{1}')).rejects.toThrow(/does not exist/);
    await app.pglite.exec('CREATE TEMP TABLE tried (a int UNIQUE DEFERRABLE INITIALLY DEFERRED)');
    await expect(run(INSERT, 'no array')).rejects.toThrow(/malformed/);
    await expect(run(INSERT, '{1,0}')).rejects.toThrow(/division by zero/);
    await expect(run(INSERT, '{1,1}')).rejects.toThrow(/duplicate key/);

    expect(await run(INSERT, '{2,3}')).toEqual([3, 2]);
    expect(app.pglite.isInTransaction()).toBe(false);
    expect(await rowsOf('SELECT a FROM tried ORDER BY a')).toEqual([{ a: 2 }, { a: 3 }]);
    expect(await rowsOf('SHOW enable_seqscan')).toEqual([{ enable_seqscan: 'on' }]);
  });

  test('is checkpointed and vacuumed after heavy use, and left alone when idle', async () => {
    const outboxBytes = async () =>
      (await rowsOf("SELECT pg_relation_size('outbox')::int AS bytes"))[0].bytes;
    await app.pglite.exec(`
      INSERT INTO outbox (subject_id, id, topic, created_at, run_at)
      SELECT n, md5(n::text), 'paste.created', now(), now() FROM generate_series(1, 50000) n`);
    await app.pglite.exec('DELETE FROM outbox');
    expect(await outboxBytes()).toBeGreaterThan(4_000_000);

    expect(await keepUp(app.pglite)).toEqual({
      checkpointed: true,
      vacuumed: expect.arrayContaining(['outbox']),
    });
    expect(await outboxBytes()).toBe(0);
    expect(await keepUp(app.pglite)).toEqual({ checkpointed: false, vacuumed: [] });
  });
});
