import { randomBytes } from 'node:crypto';
import fs from 'node:fs';
import path from 'node:path';
import { Readable } from 'node:stream';
import { buffer } from 'node:stream/consumers';
import { unzipSync } from 'fflate';
import { describe, expect, test, vi } from 'vitest';
import { exportAccount } from '@/lib/accounts/export-account';
import { readArchive } from '@/lib/backup/archive-reader';
import { ARCHIVED_TABLES } from '@/lib/backup/archived-tables';
import { backUp } from '@/lib/backup/back-up';
import { restore } from '@/lib/backup/restore';
import { verifyStep } from '@/lib/backup/verify';
import { FileStore } from '@/lib/infra/blobs/file-store';
import { encodeRow } from '@/lib/infra/cache/row-format';
import { findPaste } from '@/lib/pastes/access';
import { BLOCK_BYTES as BLOCK, inBlocks } from '@/lib/pastes/body/blocks';
import { streamBody } from '@/lib/pastes/body/read';
import { sweep } from '@/lib/pastes/sweep';
import { MINUTE } from '@/lib/shared/units/duration';
import { times } from '../support/client';
import { bodyFiles, remove } from '../support/data-dir';
import { flipBit, ownerIn } from '../support/owner';
import { inProcessApp } from '../support/services';

const app = inProcessApp();
const owner = ownerIn(app);
const BYTES = randomBytes(20 * BLOCK + 100);

const fileOf = ({ id }, folder = app.dataDir) => bodyFiles(folder, id)[0];
const verify = (dryRun = false) => verifyStep(app.services, { after: '', dryRun });
const sumsOf = ({ id }) => app.db.findBlockSums(id);

/** How the read ended. Every byte that came must be right. */
async function read({ id }, start = 0, end = undefined) {
  const range = end === undefined ? undefined : { start, end };
  const paste = await findPaste(app.services, id);
  const stream = await streamBody(app.services, paste, { range }).catch(() => null);
  if (!stream) return 'refused';
  let at = start;
  const chunks = [];
  const ending = await (async () => {
    for await (const chunk of stream) chunks.push(chunk);
  })().then(
    () => 'whole',
    () => 'cut',
  );
  for (const chunk of chunks)
    expect(BYTES.subarray(at, (at += chunk.length)).equals(chunk)).toBe(true);
  if (ending === 'whole') expect(at).toBe(range ? end + 1 : paste.size);
  return ending;
}

/** As an earlier release left it. */
async function oldUpload(bytes = BYTES) {
  const file = await owner.upload(bytes);
  await app.pglite.query('UPDATE pastes SET block_sums = NULL WHERE id = $1', [file.id]);
  return file;
}

async function withReplica() {
  const folder = path.join(app.dataDir, 'second');
  remove(folder);
  const replicaBlobs = new FileStore(path.join(folder, 'bodies'), 0, app.services.log);
  await replicaBlobs.writeInstallationId('the same');
  app.restart({ replicaBlobs });
  await verify();
  return folder;
}

test.each([1000, BLOCK, 3 * BLOCK + 1])('chunks of %i bytes make the same blocks', async (size) => {
  const chunks = [];
  for (let at = 0; at < BYTES.length; at += size) chunks.push(BYTES.subarray(at, at + size));
  const blocks = await Readable.from(inBlocks(chunks)).toArray();
  expect(blocks.map(({ length }) => length)).toEqual([...Array(20).fill(BLOCK), 100]);
  expect(Buffer.concat(blocks).equals(BYTES)).toBe(true);
});

describe('a file', () => {
  test.each([1, BLOCK, BLOCK + 1, 2 * BLOCK])(
    'of %i bytes is checked to its last',
    async (size) => {
      const file = await owner.upload(BYTES.subarray(0, size));
      expect([await read(file), await read(file, size - 1, size - 1)]).toEqual(['whole', 'whole']);
      flipBit(fileOf(file), size - 1);
      expect(await read(file, size - 1, size - 1)).toBe('refused');
    },
  );

  test('with one wrong bit gives every block but that one', async () => {
    const file = await owner.upload(BYTES);
    flipBit(fileOf(file), 5 * BLOCK + 7);
    expect([
      await read(file, 3, 5 * BLOCK - 1),
      await read(file, 6 * BLOCK, BYTES.length - 1),
      await read(file, 5 * BLOCK + 7, 5 * BLOCK + 7),
      await read(file, 6 * BLOCK - 1, 7 * BLOCK),
      await read(file, 3, 5 * BLOCK),
      await read(file),
    ]).toEqual(['whole', 'whole', 'refused', 'refused', 'cut', 'cut']);
  });

  test('is pieced together from two damaged copies, unless they lack the same block', async () => {
    const file = await owner.upload(BYTES);
    const second = await withReplica();
    for (const block of [0, 9]) flipBit(fileOf(file), block * BLOCK);
    flipBit(fileOf(file, second), 4 * BLOCK);
    expect([await read(file), await read(file, 9, 10 * BLOCK)]).toEqual(['whole', 'whole']);
    flipBit(fileOf(file, second), 9 * BLOCK + 1);
    expect(await read(file)).toBe('cut');
  });

  test('has its sums outside its row, weighed in the cache, and erased with it', async () => {
    const file = await owner.upload(BYTES);
    const before = app.services.cache.bytesHeld;
    await read(file, 0, 0);
    expect(app.services.cache.bytesHeld - before).toBe(21 * 4);
    expect(encodeRow(await findPaste(app.services, file.id))).not.toMatch(/sums/i);
    await owner.remove(file);
    await sweep(app.services);
    expect(await sumsOf(file)).toBeNull();
  });

  test('is still checked and served while its sums cannot be fetched', async () => {
    const [sound, damaged] = await times(2, () => owner.upload(BYTES));
    flipBit(fileOf(damaged), 0);
    vi.spyOn(app.db, 'findBlockSums').mockRejectedValue(new Error('The database went away.'));
    expect([await read(sound, 0, 9), await read(damaged, 0, 9)]).toEqual(['whole', 'refused']);
  });

  test('keeps its sums through a backup', async () => {
    const file = await owner.upload(BYTES);
    const [sums, archive] = [await sumsOf(file), await buffer(backUp(app.services))];
    await app.pglite.exec(`TRUNCATE ${Object.keys(ARCHIVED_TABLES)} CASCADE`);
    fs.rmSync(fileOf(file));
    app.restart();
    const source = () => Readable.from([archive]);
    await restore(app.services, source(), await readArchive(source()));
    expect([sums.length, await sumsOf(file), await read(file)]).toEqual([84, sums, 'whole']);
  });
});

test('a range of a damaged gzipped paste comes from the replica, or not at all', async () => {
  const paste = await owner.paste(BYTES);
  await withReplica();
  flipBit(fileOf(paste), 10 * BLOCK);
  expect(await read(paste, 9 * BLOCK, 11 * BLOCK)).toBe('whole');
  app.restart();
  expect([await read(paste, 0, 9), await read(paste)]).toEqual(['refused', 'refused']);
});

describe('a file with no sums', () => {
  test('is read through once for all its first readers, and then has them', async () => {
    const file = await oldUpload();
    const open = vi.spyOn(app.blobs, 'open');
    expect(await times(5, () => read(file, 7, 9))).toEqual(Array(5).fill('whole'));
    app.restart();
    await read(file, 7, 9);
    expect(open.mock.calls.filter(([, range]) => !range)).toHaveLength(1);
  });

  test('is refused if it is damaged, and read through at most once a minute', async () => {
    const file = await oldUpload();
    flipBit(fileOf(file), 5 * BLOCK);
    const open = vi.spyOn(app.blobs, 'open');
    expect([await read(file, 0, 9), await read(file)]).toEqual(['refused', 'refused']);
    expect([open.mock.calls.length, await sumsOf(file)]).toEqual([1, null]);
    flipBit(fileOf(file), 5 * BLOCK);
    app.pass(MINUTE);
    expect(await read(file)).toBe('whole');
  });

  test('gets them from verify, if it is sound and the run is not dry', async () => {
    const [sound, small, damaged] = [
      await oldUpload(),
      await oldUpload(BYTES.subarray(0, 2 * BLOCK)),
      await oldUpload(),
    ];
    const [recent] = [await owner.upload(BYTES), await owner.paste(BYTES)];
    flipBit(fileOf(damaged), 0);
    expect([(await verify(true)).checksummed, await sumsOf(sound)]).toEqual([0, null]);
    expect(await verify()).toMatchObject({ checksummed: 2, findings: [{ fault: 'damaged' }] });
    expect([await sumsOf(sound), await sumsOf(damaged)]).toEqual([await sumsOf(recent), null]);
    expect([(await sumsOf(small)).length, (await verify()).checksummed]).toEqual([8, 0]);
  });
});

test('verify replaces sums that are themselves damaged', async () => {
  const file = await owner.upload(BYTES);
  await app.db.saveBlockSums(file.id, file.bodyKey, (await sumsOf(file)).fill(0, 0, 4));
  expect(await read(file)).toBe('refused');
  expect([(await verify()).checksummed, await read(file)]).toEqual([1, 'whole']);
});

describe('an export', () => {
  async function exported() {
    const zip = await new Response(exportAccount(app.services, owner.caller.user)).arrayBuffer();
    const files = unzipSync(new Uint8Array(zip));
    return { files, notice: Buffer.from(files['LEFT-OUT.txt'] ?? []).toString() };
  }
  const nameOf = ({ id, title }) => `pastes/${id}-${title}`;

  test('leaves out a damaged file, names it, and holds those on either side', async () => {
    const uploads = [];
    for (const title of ['a.bin', 'b.bin', 'c.bin']) {
      uploads.push(await owner.upload(BYTES, { title }));
      app.pass(1);
    }
    expect(Object.keys((await exported()).files)).not.toContain('LEFT-OUT.txt');
    const [a, b, c] = uploads.map(nameOf);
    flipBit(fileOf(uploads[1]), BYTES.length - 1);

    const { files, notice } = await exported();
    expect(Object.keys(files)).toEqual(['account.json', c, a, 'pastes.jsonl', 'LEFT-OUT.txt']);
    expect([BYTES.equals(files[a]), BYTES.equals(files[c])]).toEqual([true, true]);
    expect(notice).toContain(`${b}\n  Its body could not be read.`);
  });

  test('keeps the start of a file that fails only as it is written, and says so', async () => {
    const file = await owner.upload(BYTES, { title: 'a.bin' });
    const open = app.blobs.open.bind(app.blobs);
    vi.spyOn(app.blobs, 'open')
      .mockImplementationOnce(open)
      .mockImplementationOnce((...args) => (flipBit(fileOf(file), 5 * BLOCK), open(...args)));
    const { files, notice } = await exported();
    const start = files[nameOf(file)];
    expect(start.length).toBeGreaterThan(0);
    expect(start.length).toBeLessThanOrEqual(5 * BLOCK);
    expect(BYTES.subarray(0, start.length).equals(start)).toBe(true);
    expect(notice).toContain(`${nameOf(file)}\n  Its body could not be read to the end`);
  });
});
