import net from 'node:net';
import { setTimeout as sleep } from 'node:timers/promises';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { clientOf, expectProblem, times, withPassword } from '../support/client';
import { canWatchMemory, memoryRise } from '../support/memory';

const MIB = 1 << 20;
const LIMIT = 512 * 1024;

/** Sends chunks without ever stopping for a reply, until `total` or until it is cut off. */
function flood(port, total) {
  const socket = net.connect(port, '127.0.0.1');
  const chunk = Buffer.from(`${MIB.toString(16)}\r\n${'x'.repeat(MIB)}\r\n`);
  const result = { sent: 0, reply: '' };
  function pump() {
    while (result.sent < total && !socket.destroyed) {
      result.sent += MIB;
      if (!socket.write(chunk)) return;
    }
    socket.end('0\r\n\r\n');
  }
  socket.write(
    `POST /api/v1/pastes HTTP/1.1\r\nHost: localhost:${port}\r\nTransfer-Encoding: chunked\r\n\r\n`,
  );
  socket
    .on('drain', pump)
    .on('data', (data) => (result.reply += data))
    .on('error', () => {});
  pump();
  return new Promise((resolve) => socket.on('close', () => resolve(result)));
}

export function uploading({ server, client, start, domain }) {
  describe('an upload', () => {
    test.each([
      ['declared', {}],
      ['chunked', { 'Transfer-Encoding': 'chunked' }],
    ])('%s may reach the limit, and one byte more is told the limit', async (_name, headers) => {
      expect((await client.post('x'.repeat(LIMIT), {}, headers)).status).toBe(201);
      const reply = await client.post('x'.repeat(LIMIT + 1), {}, headers);
      expectProblem(reply, 413, 'too_large');
      expect(reply.json).toMatchObject({
        limit: LIMIT,
        detail: expect.stringContaining('512 KiB'),
      });
    });

    test('that declares too much is refused before it sends any', async () => {
      const { request, reply } = client.open('POST', '/api/v1/pastes', {
        'Content-Length': 2 ** 31,
      });
      request.flushHeaders();
      expectProblem(await reply, 413, 'too_large');
      request.destroy();
    });

    test.runIf(canWatchMemory)(
      'of 2 GB, chunked, gets its 413 early, with flat memory',
      async () => {
        let result;
        const rise = await memoryRise(
          server.pid,
          async () => (result = await flood(server.port, 2048 * MIB)),
        );
        expect(result.reply).toMatch(/^HTTP\/1.1 413 [^]*512 KiB/);
        expect(result.sent).toBeLessThan(128 * MIB);
        expect(rise).toBeLessThan(100);
      },
    );

    test.each([
      ['declared', { 'Content-Length': 1000 }],
      ['chunked', {}],
    ])('%s that stops half way makes no paste', async (_name, headers) => {
      const before = await client.countBodies();
      const key = { 'Idempotency-Key': `half-way-${_name}-upload` };
      const { request, reply } = client.open('POST', '/api/v1/pastes', { ...headers, ...key });
      await new Promise((resolve) => request.write('x'.repeat(500), resolve));
      await client.get('/readyz');
      request.destroy();
      await expect(reply).rejects.toThrow();

      // Had the half been saved, it would own the key.
      await client.create('x'.repeat(1000), {}, key);
      expect(await client.countBodies()).toBe(before + 1);
    });
  });

  describe('a server with little patience', () => {
    const impatient = {};
    const hurried = clientOf(impatient);
    beforeAll(async () => Object.assign(impatient, await start({ UPLOAD_TIMEOUT: '1s' })));
    afterAll(() => impatient.stop());

    test('ends an upload that stalls, and one that only trickles', async () => {
      const before = await hurried.countBodies();
      const [stalled, trickling] = [0, 1].map(() => hurried.open('POST', '/api/v1/pastes'));
      stalled.request.write('the start');
      const drip = setInterval(() => trickling.request.write('x'), 100);
      const replies = await Promise.all([stalled.reply, trickling.reply]).finally(() =>
        clearInterval(drip),
      );

      for (const reply of replies) expectProblem(reply, 408, 'upload_timeout');
      await expect.poll(() => stalled.request.socket.destroyed).toBe(true);
      expect(await hurried.countBodies()).toBe(before);
    });
  });

  describe.runIf(canWatchMemory)('a crowd', () => {
    test('of 100 uploads of 10 MiB is held to the memory budget, and reads go on', async () => {
      const roomy = await start({ MAX_ANONYMOUS_BYTES: '10MiB', UPLOAD_MEMORY: '32MiB' });
      const crowd = clientOf(roomy);
      const paste = await crowd.create('still readable');
      const allButOne = Buffer.alloc(10 * MIB - 1, 'x');
      const refusals = [];

      const rise = await memoryRise(roomy.pid, async () => {
        const uploads = await times(100, () =>
          crowd.open('POST', '/api/v1/pastes', { 'Content-Length': 10 * MIB }),
        );
        for (const { request, reply } of uploads) {
          reply.then(
            (refusal) => refusals.push(refusal),
            () => {},
          );
          request.write(allButOne);
        }
        // The budget has room for three.
        while (refusals.length < 97) await sleep(100);
        expect((await crowd.raw(paste)).text).toBe('still readable');
        for (const { request } of uploads) request.destroy();
      });

      for (const reply of refusals.slice(0, 97)) expectProblem(reply, 503, 'unavailable');
      expect(rise).toBeLessThan(250);
      await expect.poll(async () => (await crowd.post(allButOne)).status).toBe(201);
      await roomy.stop();
    });

    domain.test('of 300 password checks takes turns at the memory that each needs', async () => {
      const paste = await client.create('text', {}, withPassword('right'));
      let replies;
      const rise = await memoryRise(server.pid, async () => {
        replies = await times(300, () => client.reveal(paste, withPassword('wrong')));
      });

      // All at once, at 19 MiB each, they would take 5.7 GB.
      expect(rise).toBeLessThan(200);
      expect(replies.filter(({ status }) => status !== 401 && status !== 503)).toEqual([]);
      expect((await client.reveal(paste, withPassword('right'))).text).toBe('text');
    });
  });
}
