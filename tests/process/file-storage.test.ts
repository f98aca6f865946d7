// What holds only when bodies are files in DATA_DIR. The contract suite has the rest.
import fs from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { clientOf } from '../support/client';
import { bodyFiles } from '../support/data-dir';
import { startServer } from '../support/server';

const server = {};
const client = clientOf(server);
const filesOf = ({ id }) => bodyFiles(server.dataDir, id);

beforeAll(async () => {
  Object.assign(server, await startServer({ env: { ERASE_GRACE: '0', SWEEP_INTERVAL: '1d' } }));
  await client.runJob('sweep');
});
afterAll(() => server.stop());

describe('the file of a paste', () => {
  test('goes at the sweep after it is deleted or expires, and no other does', async () => {
    const expired = await client.create('text', { expires: '1s' });
    const pastes = [expired, await client.create('text'), await client.create('text')];
    await client.remove(pastes[1]);
    while ((await client.raw(expired)).status !== 410) await sleep(100);

    expect(pastes.map((paste) => filesOf(paste).length)).toEqual([1, 1, 1]);
    await client.runJob('sweep');
    expect(pastes.map((paste) => filesOf(paste).length)).toEqual([0, 0, 1]);
    expect(await client.countBodies()).toBe(bodyFiles(server.dataDir).length);
  });

  test('is not named in the log when the system names it in an error', async () => {
    const paste = await client.create('text');
    const [file] = filesOf(paste);
    await client.remove(paste);
    fs.rmSync(file);
    fs.mkdirSync(file);
    expect((await client.runJob('sweep')).json.failed).toBe(1);
    fs.rmdirSync(file);

    await expect.poll(server.output).toContain('A body could not be deleted');
    expect(server.output()).not.toContain(paste.id);
  });
});
