import { randomUUID } from 'node:crypto';
import fs from 'node:fs';
import path from 'node:path';
import { describe, expect, onTestFinished, test } from 'vitest';
import { clientOf, times } from '../support/client';
import { newDataDir, remove, scratchFolder } from '../support/data-dir';
import { freePort, launch, startServer } from '../support/server';
import { canTrace, trace } from '../support/strace';

const textOf = (key) => `${key}\n`.repeat(1 + (key.charCodeAt(0) % 8) * 300);

test('kill -9 among concurrent creates, five times over, loses nothing acknowledged', async () => {
  const options = { dataDir: await newDataDir(), port: await freePort() };
  const acknowledged = new Map();
  const deleted = [];
  let unanswered = [];
  let server = await startServer(options);
  const client = clientOf(server);
  const create = (key) => client.post(textOf(key), {}, { 'Idempotency-Key': key });
  onTestFinished(() => server.stop().then(() => remove(options.dataDir)));

  for (const createsBeforeKill of [1, 20, 45, 70, 110]) {
    const doomed = await client.create('deleted before the crash');
    expect((await client.remove(doomed)).status).toBe(204);
    deleted.push(doomed);

    const killAt = acknowledged.size + createsBeforeKill;
    await times(16, async () => {
      for (;;) {
        const key = randomUUID();
        const reply = await create(key).catch(() => null);
        if (!reply) return unanswered.push(key);
        expect(reply.status).toBe(201);
        acknowledged.set(key, reply.json);
        if (acknowledged.size >= killAt) void server.signal('SIGKILL');
      }
    });
    expect(await server.exited).toBe('SIGKILL');
    server = await startServer(options);

    for (const [key, paste] of acknowledged)
      expect((await client.raw(paste)).text).toBe(textOf(key));
    for (const paste of deleted) expect((await client.raw(paste)).status).toBe(410);

    // A key that was in flight is free at once, and one that was answered replays its answer.
    for (const key of unanswered) {
      const reply = await create(key);
      expect((await client.raw(reply.json)).text).toBe(textOf(key));
      acknowledged.set(key, reply.json);
    }
    unanswered = [];
    const [firstKey, firstReply] = [...acknowledged][0];
    expect((await create(firstKey)).json).toEqual(firstReply);
  }
});

test('kill -9 while the database is first being made leaves a folder that starts', async () => {
  const dataDir = scratchFolder();
  const first = await launch({ dataDir });
  await expect
    .poll(() => fs.existsSync(path.join(dataDir, 'db.unfinished')), { interval: 10 })
    .toBe(true);
  await first.signal('SIGKILL');

  const server = await startServer({ dataDir });
  onTestFinished(() => server.stop().then(() => remove(dataDir)));
  const client = clientOf(server);
  expect((await client.raw(await client.create('text'))).text).toBe('text');
});

describe.runIf(canTrace())('before the reply is written', () => {
  const SYNCS_AND_WRITES = ['-e', 'trace=fsync,fdatasync,write,writev,pwrite64'];

  /** The first of each of `steps` after the one before it. A missing step is -1. */
  function positionsOf(calls, steps) {
    let from = 0;
    return steps.map((step) => {
      const at = calls.findIndex((call, index) => index >= from && step.test(call));
      from = at < 0 ? Infinity : at + 1;
      return at;
    });
  }

  test('a create syncs its body, then the folder, then the commit, and a delete its commit', async () => {
    const server = await startServer();
    onTestFinished(server.stop);
    const client = clientOf(server);
    // So that no job's commit can stand in for the one that is looked for.
    await client.runJob('sweep');
    await client.runJob('orphans');

    const tracing = await trace(server.pid, ...SYNCS_AND_WRITES);
    const paste = await client.create('text');
    await client.remove(paste);
    const calls = await tracing.callsThrough(/HTTP\/1.1 204/);
    await tracing.stop();

    const logWritten = /write.*pg_wal\//;
    const logSynced = /fsync\(.*pg_wal\/.*= 0/;
    const steps = [
      new RegExp(`write.*${paste.id}`),
      new RegExp(`fsync\\(.*${paste.id}.*= 0`),
      /fsync\(.*\/bodies\/month\/\w\w>.*= 0/,
      ...[logWritten, logSynced, /HTTP\/1.1 201/],
      ...[logWritten, logSynced, /HTTP\/1.1 204/],
    ];
    expect(positionsOf(calls, steps), calls.join('\n')).not.toContain(-1);
  });
});
