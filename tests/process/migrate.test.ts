import fs from 'node:fs';
import path from 'node:path';
import { PGlite } from '@electric-sql/pglite';
import { expect, onTestFinished, test } from 'vitest';
import { migrate, migrationNames } from '@/lib/infra/db/migrate';
import { newDataDir, remove, root } from '../support/data-dir';
import { pastewell } from '../support/operator';

test('the embedded database is copied aside before a migration, and the older release opens the copy', async () => {
  const dataDir = await newDataDir();
  onTestFinished(() => remove(dataDir));
  const older = path.join(dataDir, 'older-migrations');
  fs.cpSync(path.join(root, 'prisma/migrations'), older, { recursive: true });
  const newest = migrationNames(older).at(-1);
  remove(path.join(older, newest));

  async function asOlderRelease(folder, firstSql = '') {
    const pglite = await PGlite.create(path.join(dataDir, folder));
    await pglite.exec(firstSql);
    const applied = await migrate(pglite, older);
    const { rows } = await pglite.query('SELECT id FROM installation');
    await pglite.close();
    return { applied, rows };
  }
  const { rows } = await asOlderRelease('db', 'DROP SCHEMA public CASCADE; CREATE SCHEMA public');

  const copy = `db.before-${newest}`;
  expect(await pastewell({ DATA_DIR: dataDir }, 'migrate')).toEqual({
    code: 0,
    stdout: '',
    stderr: `Applied ${newest}.\nA copy from before the migration is in ${path.join(dataDir, copy)}\nThe database is up to date.\n`,
  });
  expect(await asOlderRelease(copy)).toEqual({ applied: [], rows });
});
