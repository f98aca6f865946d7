import fs from 'node:fs';
import path from 'node:path';
import { expect, onTestFinished, test, vi } from 'vitest';
import { ADMIN, clientOf } from '../support/client';
import { bodyFiles, newDataDir, remove } from '../support/data-dir';
import { pastewell } from '../support/operator';
import { startServer } from '../support/server';

test('pastewell backup records when it completed, with the server stopped or running, and not when it failed', async () => {
  const dataDir = await newDataDir();
  const backUp = async (name) =>
    (await pastewell({ DATA_DIR: dataDir }, 'backup', path.join(dataDir, name))).code;
  expect(await backUp('stopped.tar')).toBe(0);

  const server = await startServer({ dataDir });
  onTestFinished(() => server.stop().then(() => remove(dataDir)));
  const client = clientOf(server);
  // A busy machine can keep the database from answering in time, and then `backup` is null.
  const readBackup = async () => (await client.get('/api/v1/admin/health', ADMIN)).json.backup;
  const lastAt = async () => Date.parse((await vi.waitUntil(readBackup, 60_000)).lastAt);
  const first = await lastAt();
  expect(first).toBeGreaterThan(0);

  const { id } = await client.create('text');
  expect(await backUp('running.tar')).toBe(0);
  const second = await lastAt();
  expect(second).toBeGreaterThan(first);

  fs.rmSync(bodyFiles(dataDir, id)[0]);
  expect([await backUp('incomplete.tar'), await lastAt()]).toEqual([1, second]);
});
