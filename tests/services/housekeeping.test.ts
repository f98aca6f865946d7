import { describe, expect, test, vi } from 'vitest';
import { pairStores } from '@/lib/infra/blobs/pair-stores';
import { newBodyKey } from '@/lib/pastes/body/key';
import { collectOrphans } from '@/lib/pastes/collect-orphans';
import { deletePaste } from '@/lib/pastes/delete-paste';
import { newPasteId } from '@/lib/pastes/new-id';
import { sweep } from '@/lib/pastes/sweep';
import { DAY, HOUR, MINUTE } from '@/lib/shared/units/duration';
import { times } from '../support/client';
import { bodyFiles, remove } from '../support/data-dir';
import { inProcessApp, refusalOf } from '../support/services';

const app = inProcessApp();
const GRACE = 7 * DAY;
const bodies = (id) => bodyFiles(app.dataDir, id).length;

describe('the sweeper', () => {
  test('leaves an expired paste its grace, so that a clock jump can be undone', async () => {
    const paste = await app.create('text', { expires: '1h' });
    app.pass(HOUR + GRACE - 1);
    expect((await sweep(app.services)).erased).toBe(0);
    app.pass(-GRACE);
    expect(await app.read(paste)).toBe('text');
  });

  test('then leaves a tombstone that says nothing of the paste, for 90 days', async () => {
    const paste = await app.create('text', { expires: '1h', title: 'a.py' }, { password: 'pw' });
    const kept = await app.create('kept', { expires: 'never' });
    app.pass(HOUR + GRACE);
    expect(await sweep(app.services)).toMatchObject({ due: 1, erased: 1 });
    expect(bodies(paste.id)).toBe(0);
    expect(await app.row(paste)).toMatchObject({
      title: null,
      sha256: null,
      passwordHash: null,
      size: 0,
    });

    app.pass(90 * DAY - 1);
    await sweep(app.services);
    expect(await refusalOf(() => app.read(paste))).toBe('gone');
    app.pass(1);
    expect((await sweep(app.services)).tombstonesRemoved).toBe(1);
    expect(await refusalOf(() => app.read(paste))).toBe('not_found');
    expect(await app.read(kept)).toBe('kept');
  });

  test('a swept paste stays gone when the clock is put back', async () => {
    const paste = await app.create('text', { expires: '1h' });
    app.pass(HOUR + GRACE);
    await sweep(app.services);
    app.pass(-HOUR - GRACE);
    expect(await refusalOf(() => app.read(paste))).toBe('gone');
  });

  test('erases at once what was burned, or deleted during its grace', async () => {
    await app.reveal(await app.create('text', { burn: 'true' }));
    const [expired, untouched] = await times(2, () => app.create('text', { expires: '1m' }));
    app.pass(MINUTE);
    expect(await refusalOf(() => deletePaste(app.services, expired.id, expired.deleteToken))).toBe(
      'gone',
    );
    expect(await refusalOf(() => deletePaste(app.services, untouched.id, 'wrong'))).toBe('gone');

    expect((await sweep(app.services)).erased).toBe(2);
    expect([bodies(), bodies(untouched.id)]).toEqual([1, 1]);
  });

  test('takes the oldest first, up to its cap', async () => {
    const pastes = await times(7, (at) => app.create('text', { expires: `${7 - at}m` }));
    app.pass(HOUR + GRACE);
    expect(await sweep(app.services, { batchSize: 2, maxBatches: 2 })).toMatchObject({
      due: 7,
      erased: 4,
    });
    expect(pastes.map(({ id }) => bodies(id))).toEqual([1, 1, 1, 0, 0, 0, 0]);
  });

  test('keeps exactly the rows whose bodies would not go, and gets past them', async () => {
    const pastes = await times(6, (at) => app.create('text', { expires: `${at + 1}m` }));
    const stuck = pastes.slice(0, 2).map(({ id }) => id);
    const real = app.blobs.delete.bind(app.blobs);
    const failing = vi
      .spyOn(app.blobs, 'delete')
      .mockImplementation((keys) =>
        real(keys.filter((key) => !stuck.some((id) => key.includes(id)))),
      );

    app.pass(HOUR + GRACE);
    expect(await sweep(app.services, { batchSize: 2 })).toMatchObject({ erased: 4, failed: 2 });
    const left = await app.prisma.paste.findMany({ where: { erasedAt: null } });
    expect(left.map(({ id }) => id).sort()).toEqual(stuck.sort());

    failing.mockRestore();
    app.pass(MINUTE);
    expect(await sweep(app.services)).toMatchObject({ erased: 2, failed: 0 });
    expect(bodies()).toBe(0);
  });

  test('does not take an unmounted store for an erased one', async () => {
    const paste = await app.create('text', { expires: '1m' });
    app.pass(HOUR + GRACE);
    remove(`${app.dataDir}/bodies`);
    expect(await refusalOf(() => sweep(app.services))).toBe('fault');
    expect((await app.row(paste)).erasedAt).toBeNull();
  });

  test('removes idempotency keys after their day', async () => {
    await app.create('text', {}, { idempotencyKey: 'a-key-of-some-length' });
    expect((await sweep(app.services)).keysRemoved).toBe(0);
    app.pass(DAY);
    expect((await sweep(app.services)).keysRemoved).toBe(1);
  });
});

describe('the orphan collector', () => {
  const leaveBody = (id = newPasteId(false)) =>
    app.blobs.put(newBodyKey(id, DAY), Buffer.from('x'));
  const collect = (options) => collectOrphans(app.services, options);
  // Files carry the real time, which has moved on a little since the test's clock was set.
  const A_DAY_LATER = DAY + HOUR;

  test('erases a body with no row after a day and the grace, and no other', async () => {
    const live = await app.create('text', { expires: 'never' });
    await leaveBody();
    await leaveBody(live.id);
    expect(await collect()).toMatchObject({ bodies: 3, orphans: 0 });

    app.pass(A_DAY_LATER);
    expect(await collect()).toMatchObject({ orphans: 2, erased: 0 });
    app.pass(GRACE - 1);
    expect(await collect()).toMatchObject({ orphans: 2, erased: 0 });
    app.pass(1);
    expect(await collect({ dryRun: true })).toMatchObject({ orphans: 2, erased: 0 });
    expect(await collect()).toMatchObject({ orphans: 2, erased: 2 });

    app.restart();
    expect([bodies(), await app.read(live), await app.db.listOrphans()]).toEqual([1, 'text', []]);
  });

  test('spares a body whose row comes back within the grace', async () => {
    const paste = await app.create('text', { expires: 'never' });
    const row = await app.prisma.paste.delete({ where: { id: paste.id } });
    app.pass(100 * DAY);
    expect(await collect()).toMatchObject({ orphans: 1, erased: 0 });

    await app.prisma.paste.create({ data: row });
    app.pass(GRACE);
    expect(await collect()).toMatchObject({ orphans: 0, erased: 0 });
    expect(await app.db.listOrphans()).toEqual([]);
  });

  test('halts at an unusual number until an operator confirms', async () => {
    await times(21, () => leaveBody());
    for (const wait of [A_DAY_LATER, GRACE]) {
      app.pass(wait);
      expect(await collect()).toMatchObject({
        erased: 0,
        halted: expect.stringContaining('confirm=true'),
      });
    }
    expect(await collect({ confirm: true })).toMatchObject({ erased: 0, halted: null });
    app.pass(GRACE);
    expect((await collect()).erased).toBe(21);
  });

  test('refuses another installation’s store, whatever it is told', async () => {
    await leaveBody();
    await app.blobs.writeInstallationId('another');
    app.pass(100 * DAY);
    expect((await collect({ confirm: true })).halted).toMatch(/different installations/);
    expect(await app.db.listOrphans()).toEqual([]);
  });

  test('a store with bodies and no id is not claimed by a new database', async () => {
    await leaveBody();
    remove(`${app.dataDir}/bodies/installation-id`);
    await expect(pairStores(app.db, app.blobs)).rejects.toThrow(/no installation id/);
    expect((await collect()).halted).toMatch(/different installations/);
  });
});
