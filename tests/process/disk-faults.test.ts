import { execFileSync, spawnSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { afterAll, describe, expect, onTestFinished, test } from 'vitest';
import { clientOf, expectProblem, expectSentence, statusEverywhere } from '../support/client';
import { bodyFiles, newDataDir, remove, scratchFolder } from '../support/data-dir';
import { available } from '../support/programs';
import { startServer } from '../support/server';
import { canTrace, trace } from '../support/strace';

function expectUnavailable(reply) {
  expectProblem(reply, 503, 'unavailable');
  expect(reply.headers['retry-after']).toBe('5');
  expect(reply.text).not.toMatch(/ENOSPC|EIO|\/tmp/);
}

const untilWritable = (client) =>
  expect.poll(async () => (await client.post('probe')).status).toBe(201);

/** A server that can be killed and started again on the same data, which empties its caches. */
async function restartable(options = {}, whenDone = onTestFinished) {
  const dataDir = options.dataDir ?? (await newDataDir());
  const server = await startServer({ ...options, dataDir });
  whenDone(async () => {
    await server.stop();
    if (!options.dataDir) remove(dataDir);
  });
  async function restart() {
    await server.stop();
    Object.assign(server, await startServer({ ...options, dataDir, port: server.port }));
  }
  return { server, client: clientOf(server), restart };
}

/** For the tests that leave their server healthy. */
let shared, stopShared;
const sharedServer = () => (shared ??= restartable({}, (stop) => (stopShared = stop)));
afterAll(() => stopShared?.());

function canMount() {
  const folder = scratchFolder();
  const mounted = spawnSync('mount', ['-t', 'tmpfs', 'tmpfs', folder]).status === 0;
  if (mounted) execFileSync('umount', [folder]);
  remove(folder);
  return available('the right to mount a small tmpfs', mounted);
}

describe.runIf(canMount())('on a small disk', () => {
  async function smallDisk() {
    const folder = scratchFolder();
    execFileSync('mount', ['-t', 'tmpfs', '-o', 'size=160m', 'tmpfs', folder]);
    onTestFinished(() => {
      execFileSync('umount', ['--lazy', folder]);
      remove(folder);
    });
    const filler = path.join(folder, 'filler');
    return {
      dataDir: await newDataDir(folder),
      fill(leave) {
        const { bavail, bsize } = fs.statfsSync(folder);
        try {
          fs.writeFileSync(filler, Buffer.alloc(bavail * bsize - leave));
        } catch (error) {
          // The server took some of that room meanwhile, and the disk is full all the same.
          if (error.code !== 'ENOSPC') throw error;
        }
      },
      empty: () => fs.rmSync(filler),
    };
  }

  test('below MIN_FREE_DISK creates get 503, while reads, deletes and sweeps go on', async () => {
    const disk = await smallDisk();
    const { client } = await restartable({
      dataDir: disk.dataDir,
      env: { MIN_FREE_DISK: '40MiB' },
    });
    const [kept, doomed] = [await client.create('kept'), await client.create('doomed')];

    disk.fill(30 << 20);
    const refusal = await client.post('text');
    expectUnavailable(refusal);
    expect(refusal.json.detail).toMatch(/disk space/);
    expect(await statusEverywhere(client, kept)).toEqual([200]);
    expect((await client.remove(doomed)).status).toBe(204);
    await client.runJob('sweep');
    expect(bodyFiles(disk.dataDir)).toHaveLength(1);

    disk.empty();
    expect((await client.post('text')).status).toBe(201);
  });

  test.each([
    ['with no byte left', 0],
    ['with room for some bodies but not for the database to grow', 200_000],
  ])('%s creates get 503, and nothing is harmed', async (_name, leave) => {
    const disk = await smallDisk();
    const { client, restart } = await restartable({ dataDir: disk.dataDir });
    const acknowledged = [[await client.create('before'), 'before']];

    disk.fill(leave);
    for (let at = 0, refusals = 0; refusals < 20; at++) {
      const reply = await client.post(`paste ${at}`, { title: 't'.repeat(200) });
      if (reply.status === 201) acknowledged.push([reply.json, `paste ${at}`]);
      else refusals += (expectUnavailable(reply), 1);
    }
    expect((await client.raw(acknowledged[0][0])).text).toBe('before');

    disk.empty();
    await untilWritable(client);
    await restart();
    for (const [paste, text] of acknowledged) expect((await client.raw(paste)).text).toBe(text);
  });
});

describe.runIf(canTrace())('on a failing disk', () => {
  const logFile = ({ dataDir }) => {
    const folder = path.join(dataDir, 'db/pg_wal');
    return fs
      .readdirSync(folder)
      .flatMap((name) => (/^[0-9A-F]{24}$/.test(name) ? ['-P', path.join(folder, name)] : []));
  };

  test.each([
    ['every sync fails', () => ['-e', 'inject=fsync:error=EIO']],
    [
      'the database’s log cannot be synced',
      (server) => [...logFile(server), '-e', 'inject=fsync:error=EIO'],
    ],
    [
      'the database’s log cannot be written',
      (server) => [...logFile(server), '-e', 'inject=pwrite64,write:error=EIO'],
    ],
  ])(
    'where %s, writes get 503, no burn is used up, and it recovers unaided',
    async (_name, fault) => {
      const { server, client, restart } = await sharedServer();
      const kept = await client.create('kept');
      const burn = await client.create('read me once', { burn: 'true' });
      // The relay must have nothing left to write, or it would meet the fault before the burn does.
      await new Promise((resolve) => setTimeout(resolve, 1500));

      const faulty = await trace(server.pid, '-e', 'trace=fsync,pwrite64,write', ...fault(server));
      onTestFinished(faulty.stop);
      expectUnavailable(await client.reveal(burn));
      expectUnavailable(await client.post('never acknowledged'));
      expect((await client.raw(kept)).text).toBe('kept');
      expect((await client.get('/healthz')).status).toBe(200);
      expect((await client.raw(burn)).status).not.toBe(410);
      await faulty.stop();

      await untilWritable(client);
      expect((await client.metadata(burn)).status).toBe(200);
      await restart();
      expect((await client.raw(kept)).text).toBe('kept');
      expect((await client.reveal(burn)).text).toBe('read me once');
    },
  );
});

test('a body that is missing or damaged is 503, never 404, 410 or wrong bytes', async () => {
  const { server, client, restart } = await sharedServer();
  const [missing, damaged] = [
    await client.create('one'),
    await client.create('two', { burn: 'true' }),
  ];
  const files = [missing, damaged].map(({ id }) => bodyFiles(server.dataDir, id)[0]);
  const originals = files.map((file) => fs.readFileSync(file));
  fs.rmSync(files[0]);
  fs.writeFileSync(
    files[1],
    originals[1].map((byte, at) => (at === 12 ? ~byte : byte)),
  );
  await restart();

  expectSentence(await client.raw(missing, { 'Accept-Encoding': 'gzip' }), 503, /Try again/);
  const page = await client.page(missing);
  expect([page.status, page.headers['cache-control']]).toEqual([503, 'no-store']);
  expectUnavailable(await client.reveal(damaged, { 'Accept-Encoding': 'gzip' }));

  files.forEach((file, at) => fs.writeFileSync(file, originals[at]));
  expect(await statusEverywhere(client, missing)).toEqual([200]);
  expect((await client.reveal(damaged)).text).toBe('two');
});

test('a body store that is not mounted is a fault, and nothing is written to or swept from it', async () => {
  const { server, client, restart } = await restartable();
  await client.runJob('sweep');
  await client.remove(await client.create('text'));
  const bodies = path.join(server.dataDir, 'bodies');
  fs.renameSync(bodies, `${bodies}.away`);
  fs.mkdirSync(bodies);

  expect((await client.get('/readyz')).status).toBe(503);
  expectUnavailable(await client.post('text'));
  expectUnavailable(await client.runJob('sweep'));
  await expect(restart()).rejects.toThrow(/no installation id/);

  fs.rmdirSync(bodies);
  fs.renameSync(`${bodies}.away`, bodies);
  await restart();
  await client.runJob('sweep');
  expect(bodyFiles(server.dataDir)).toEqual([]);
});
