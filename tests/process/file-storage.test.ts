// What holds only when bodies are files in DATA_DIR. The contract suite has the rest.
import { createHash, randomBytes } from 'node:crypto';
import fs from 'node:fs';
import { Readable } from 'node:stream';
import { pipeline } from 'node:stream/promises';
import { setTimeout as sleep } from 'node:timers/promises';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { accountsOf, answer, putFile } from '../support/accounts';
import { clientOf, expectProblem, times } from '../support/client';
import { bodyFiles } from '../support/data-dir';
import { canWatchMemory, memoryRise } from '../support/memory';
import { scrape } from '../support/metrics';
import { startServer } from '../support/server';

const MIB = 1 << 20;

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

describe('an uploaded file', () => {
  const { newAccount, reserve, complete, upload } = accountsOf({ server, client });
  let headers;
  beforeAll(async () => ({ headers } = await newAccount()));

  /** How many bodies the server has open. */
  function openBodies() {
    const folder = `/proc/${server.pid}/fd`;
    const target = (name) => fs.promises.readlink(`${folder}/${name}`).catch(() => '');
    return Promise.all(fs.readdirSync(folder).map(target)).then(
      (files) => files.filter((file) => file.includes('/bodies/')).length,
    );
  }

  async function sha256At(url) {
    const hash = createHash('sha256');
    for await (const chunk of (await fetch(url)).body) hash.update(chunk);
    return hash.digest('hex');
  }

  test.runIf(canWatchMemory)('of 100 MiB goes up and down with flat memory', async () => {
    // So that loading the routes' code is not counted.
    await client.raw(await upload(headers, randomBytes(MIB)));
    const file = await reserve(headers, { size: 100 * MIB });
    const [hash, block] = [createHash('sha256'), randomBytes(MIB)];
    function* blocks() {
      for (let at = 0; at < 100; at++) {
        const next = Buffer.from(block).fill(at, 0, 8);
        hash.update(next);
        yield next;
      }
    }

    const hashes = [];
    const rise = await memoryRise(server.pid, async () => {
      const { request, reply } = client.open('PUT', file.uploadUrl, {
        'Content-Length': 100 * MIB,
      });
      await pipeline(Readable.from(blocks()), request);
      await answer(reply);
      hashes.push((await answer(complete(headers, file))).sha256);
      hashes.push(...(await Promise.all([sha256At(file.rawUrl), sha256At(file.rawUrl)])));
    });
    expect(hashes).toEqual(Array(3).fill(hash.digest('hex')));
    // Chunks that await collection count too. Holding the file once would be over this.
    expect(rise).toBeLessThan(90);
    expect(filesOf(file)).toHaveLength(1);
  });

  test.runIf(canWatchMemory)('is closed when its download or export is given up', async () => {
    const { rawUrl } = await upload(headers, Buffer.alloc(40 * MIB));
    for (const url of [rawUrl, `${server.siteUrl}/api/v1/account/export`]) {
      const reader = (await fetch(url, { headers })).body.getReader();
      await expect.poll(openBodies).toBe(1);
      await reader.cancel();
      await expect.poll(openBodies).toBe(0);
    }
  });

  test('leaves nothing behind when its PUT is short, long or cut off', async () => {
    const file = await reserve(headers, { size: 5 });
    for (const body of ['four', 'sixsix']) {
      const reply = await client.send(
        'PUT',
        file.uploadUrl,
        { 'Transfer-Encoding': 'chunked' },
        body,
      );
      expectProblem(reply, 400, 'invalid_request');
      expect(reply.json.detail).toContain('exactly the 5 bytes');
    }
    expect(filesOf(file)).toEqual([]);

    const { request, reply } = client.open('PUT', file.uploadUrl, { 'Content-Length': 5 });
    request.write('ha');
    await expect.poll(() => filesOf(file)).toHaveLength(1);
    request.destroy();
    await expect(reply).rejects.toThrow();
    await expect.poll(() => filesOf(file)).toEqual([]);
    expectProblem(await complete(headers, file), 409, 'pending');
  });

  test('holds one copy for many PUTs, and takes a retry while they stall', async () => {
    const file = await reserve(headers, { size: 5 });
    const replies = [];
    const puts = await times(20, () => client.open('PUT', file.uploadUrl, { 'Content-Length': 5 }));
    for (const { request, reply } of puts) {
      request.write('ha');
      void reply.then((refusal) => replies.push(refusal));
    }
    await expect.poll(() => replies).toHaveLength(19);
    await expect.poll(() => filesOf(file)).toHaveLength(1);

    expect(await putFile(file, 'whole')).toBe(200);
    await expect.poll(() => replies).toHaveLength(20);
    for (const reply of replies) expect(reply.json.detail).toContain('A later PUT');
    expect((await scrape(client))['pastewell_budget_used{budget="uploadBytes"}']).toBe(0);
    for (const { request } of puts) request.destroy();
    await answer(complete(headers, file));
    expect([(await client.raw(file)).text, filesOf(file).length]).toEqual(['whole', 1]);
  });

  test('takes no PUT once it is complete or deleted', async () => {
    const file = await upload(headers, 'first');
    expect(await putFile(file, 'later')).toBe(403);
    await client.remove(file);
    expect(await putFile(file, 'later')).toBe(410);
    expect(filesOf(file)).toHaveLength(1);
  });

  test('is sent whole for several ranges or a malformed one', async () => {
    const file = await upload(headers, '0123456789');
    for (const Range of ['bytes=0-1,4-5', 'bytes=5-2', 'bytes=-', 'lines=1-2']) {
      expect(await client.raw(file, { Range })).toMatchObject({ status: 200, text: '0123456789' });
    }
    const { status, headers: sent } = await client.raw(file, { Range: 'bytes=-11' });
    expect([status, sent['content-range']]).toEqual([206, 'bytes 0-9/10']);
  });

  test('that is damaged on disk never arrives as if whole', async () => {
    const file = await upload(headers, Buffer.alloc(MIB));
    fs.writeFileSync(filesOf(file)[0], Buffer.alloc(MIB).fill(1, MIB - 1));
    await expect(client.raw(file)).rejects.toThrow();
    await expect(client.raw(file, { Range: 'bytes=1-' })).rejects.toThrow();
    expect((await client.raw(file, { Range: 'bytes=0-9' })).status).toBe(206);
    const refused = { status: 503, headers: { 'cache-control': 'no-store' } };
    expect(await client.raw(file, { Range: 'bytes=-1' })).toMatchObject(refused);
    fs.writeFileSync(filesOf(file)[0], Buffer.alloc(MIB, 1));
    expect(await client.raw(file)).toMatchObject(refused);
    fs.truncateSync(filesOf(file)[0], 10);
    expect((await client.raw(file)).status).toBe(503);
  });
});
