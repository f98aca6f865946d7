// What one account can make the store hold, with no sweep running.
import { once } from 'node:events';
import fs from 'node:fs';
import { describe, expect, test, vi } from 'vitest';
import { takeDown, restore as undoTakedown } from '@/lib/abuse/rulings';
import { undoExpiriesStep } from '@/lib/backup/undo-expiries';
import { claimPastes } from '@/lib/pastes/owned-pastes';
import { sweep } from '@/lib/pastes/sweep';
import { DAY, HOUR, SECOND } from '@/lib/shared/units/duration';
import { times } from '../support/client';
import { bodyFiles } from '../support/data-dir';
import { ownerIn } from '../support/owner';
import { gate, inProcessApp, refusalOf } from '../support/services';

const QUOTA = 1000;
const app = inProcessApp({ ACCOUNT_QUOTA: `${QUOTA}` });
const owner = ownerIn(app);

const text = (size) => 'x'.repeat(size);
const BRIEF = { expires: '1s' };
const filesOf = ({ id }) => bodyFiles(app.dataDir, id);
const areStored = (...pastes) => pastes.map((paste) => filesOf(paste).length > 0);

async function expired(size) {
  const file = await owner.upload(text(size), BRIEF);
  app.pass(SECOND);
  return file;
}

async function takenDown(size) {
  const file = await owner.upload(text(size));
  await takeDown(app.services, 'ada', file.id, { reason: 'Spam', legal: false });
  return file;
}

async function abandoned(size) {
  const file = await owner.reserve(size);
  await owner.put(file, text(size));
  app.pass(2 * HOUR);
  return file;
}

describe('an account stores at most twice its quota', () => {
  test.each([
    ['uploads that expire', () => expired(400)],
    ['pastes that expire', () => owner.paste(text(400), BRIEF).then(() => app.pass(SECOND))],
    ['pastes that it deletes', async () => owner.remove(await owner.paste(text(400)))],
    [
      'pastes that are burned',
      async () => app.reveal(await owner.paste(text(400), { burn: 'true' })),
    ],
    ['reservations that it abandons', () => abandoned(400)],
  ])('in %s', async (_name, churn) => {
    const counts = [];
    for (let turn = 0; turn < 12; turn++) {
      await churn();
      counts.push(bodyFiles(app.dataDir).length);
    }
    expect(Math.max(...counts) * 400).toBe(2 * QUOTA);
  });

  test('in creates that come together, none of which is refused', async () => {
    for (let turn = 0; turn < 5; turn++) {
      await times(10, () => owner.paste(text(100), BRIEF));
      app.pass(SECOND);
      expect(bodyFiles(app.dataDir).length).toBeLessThanOrEqual(20);
    }
  });

  test('when a claim makes it recount', async () => {
    for (let turn = 0; turn < 5; turn++) {
      await expired(QUOTA);
      await claimPastes(app.services, owner.caller.user.id, [await app.create('x', BRIEF)]);
      app.pass(SECOND);
    }
    const sizes = bodyFiles(app.dataDir).map((file) => fs.statSync(file).size);
    expect(sizes.filter((size) => size === QUOTA).length).toBeLessThanOrEqual(2);
  });

  test('when the store will not erase, which refuses the create and leaves the rest to a sweep', async () => {
    const [first, second] = [await expired(QUOTA), await expired(QUOTA)];
    vi.spyOn(app.blobs, 'delete').mockResolvedValueOnce([]);
    expect(await refusalOf(() => owner.paste('more'))).toBe('unavailable');
    expect(bodyFiles(app.dataDir)).toHaveLength(2);
    app.pass(1);
    await sweep(app.services);
    expect(areStored(first, second)).toEqual([false, true]);
  });

  test('in takedowns, which are kept for appeal', async () => {
    const appealed = [await takenDown(600), await takenDown(600)];
    const old = await expired(500);
    await owner.paste(text(800), BRIEF);
    expect(areStored(...appealed, old)).toEqual([true, true, false]);
    await expect(owner.paste('x')).rejects.toMatchObject({
      code: 'quota_exceeded',
      message: expect.stringContaining('kept for appeal'),
    });
    await undoTakedown(app.services, 'ada', appealed[0].id);
    expect(await app.read(appealed[0])).toBe(text(600));
  });
});

describe('making room', () => {
  test('takes what was due anyway, then the oldest, and no more than is over', async () => {
    const another = await app.create(text(400), BRIEF);
    const old = [await expired(400), await expired(400), await expired(400)];
    const left = await abandoned(400);
    const deleted = await owner.upload(text(400));
    await owner.remove(deleted);
    await owner.paste('more');
    expect(areStored(another, ...old, left, deleted)).toEqual([
      ...[true, false, true, true],
      ...[false, false],
    ]);
    expect(await refusalOf(() => app.read(old[0]))).toBe('gone');
  });

  test('spares all that a clock jump expired, even if the account then fills its quota', async () => {
    const old = await expired(QUOTA);
    const live = await times(2, () => owner.upload(text(500), { expires: '1d' }));
    app.pass(2 * DAY);
    await sweep(app.services);
    await owner.paste(text(QUOTA));
    expect(areStored(old, ...live)).toEqual([false, true, true]);
    await undoExpiriesStep(app.services, { byMs: 2 * DAY, after: null, dryRun: false });
    expect(await app.read(live[0])).toBe(text(500));
  });

  test('is not tried for a create that fits, or one that is over the quota', async () => {
    const claim = vi.spyOn(app.db, 'claimSurplus');
    await expired(QUOTA);
    await owner.paste(text(QUOTA));
    expect(await refusalOf(() => owner.paste('x'))).toBe('quota_exceeded');
    expect(claim).not.toHaveBeenCalled();
  });
});

describe('an upload', () => {
  async function* stalling(_size, signal) {
    yield Buffer.from('st');
    if (!signal.aborted) await once(signal, 'abort');
    throw signal.reason;
  }

  test('is copied once for 40 calls to complete it, which all get it', async () => {
    const file = await owner.reserve(4);
    await owner.put(file, 'text');
    const copy = vi.spyOn(app.blobs, 'copy');
    const rows = await times(40, () => owner.complete(file));
    expect(copy).toHaveBeenCalledTimes(1);
    expect(rows).toEqual(Array(40).fill(await app.row(file)));
    expect([rows[0].pending, filesOf(file).length]).toEqual([false, 1]);
  });

  test('is completed by a call that follows its PUT, while an earlier call is still failing', async () => {
    const file = await owner.reserve(4);
    const { open, opened } = gate();
    const copy = vi.spyOn(app.blobs, 'copy').mockImplementationOnce(() => opened.then(() => false));
    const early = refusalOf(() => owner.complete(file));
    await vi.waitUntil(() => copy.mock.calls.length === 1);
    await owner.put(file, 'text');
    const late = times(20, () => refusalOf(() => owner.complete(file)));
    await new Promise(setImmediate);
    open();
    expect([await early, await late]).toEqual(['pending', Array(20).fill('none')]);
    expect(copy).toHaveBeenCalledTimes(2);
  });

  test('stops being received when its reservation is erased', async () => {
    const file = await owner.reserve(4);
    const put = refusalOf(() => owner.put(file, stalling));
    await expect.poll(() => filesOf(file)).toHaveLength(1);
    await owner.remove(file);
    await sweep(app.services);
    expect([filesOf(file), await put]).toEqual([[], 'gone']);
  });

  test('stops being received when its reservation has ended, wherever that is erased', async () => {
    const file = await owner.reserve(100);
    let sent = 0;
    async function* trickling() {
      for (; sent < 100; sent++) {
        if (sent === 2) await owner.remove(file);
        app.pass(SECOND);
        yield Buffer.from('x');
      }
    }
    expect(await refusalOf(() => owner.put(file, trickling))).toBe('gone');
    expect([sent, filesOf(file)]).toEqual([2, []]);
  });
});
