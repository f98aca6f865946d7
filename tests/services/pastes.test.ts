import { describe, expect, test, vi } from 'vitest';
import { ANONYMOUS } from '@/lib/callers/caller';
import { deletePaste } from '@/lib/pastes/delete-paste';
import { createRawLink, openSignedLink } from '@/lib/pastes/signed-link';
import { sweep } from '@/lib/pastes/sweep';
import { DAY, MINUTE, SECOND } from '@/lib/shared/units/duration';
import { times } from '../support/client';
import { bodyFiles } from '../support/data-dir';
import { gate, inProcessApp, loseAnswer, newClient, refusalOf } from '../support/services';

const app = inProcessApp();
const remove = ({ id, deleteToken }) => deletePaste(app.services, id, deleteToken);

/** Holds a method's next call after it has done its work, and before it answers. */
function delayAnswer(object, method) {
  const [worked, released] = [gate(), gate()];
  const real = object[method].bind(object);
  vi.spyOn(object, method).mockImplementationOnce(async (...args) => {
    const answer = await real(...args);
    worked.open();
    await released.opened;
    return answer;
  });
  return { worked: worked.opened, release: released.open };
}

describe('creating', () => {
  test('concurrent creates share commits, each with its event', async () => {
    const held = delayAnswer(app.db, 'insertPastes');
    const stored = vi.spyOn(app.services.pastes, 'insert');
    const creating = times(40, (at) => app.create(`paste ${at}`));
    await expect.poll(() => stored.mock.calls.length).toBe(40);
    held.release();

    expect(new Set((await creating).map(({ id }) => id)).size).toBe(40);
    expect(app.db.insertPastes.mock.calls.length).toBeLessThanOrEqual(2);
    expect(await app.prisma.outboxEvent.count({ where: { topic: 'paste.created' } })).toBe(40);
  });

  test('an id that is taken is drawn again, and the paste that has it is untouched', async () => {
    const first = await app.create('first');
    const real = app.services.pastes.insert;
    vi.spyOn(app.services.pastes, 'insert').mockImplementationOnce((item) =>
      real({ ...item, paste: { ...item.paste, id: first.id } }),
    );
    const second = await app.create('second');

    app.restart();
    expect([await app.read(first), await app.read(second)]).toEqual(['first', 'second']);
    expect(bodyFiles(app.dataDir)).toHaveLength(2);
  });

  test('a failed store leaves no row, and frees the idempotency key', async () => {
    const keyed = { idempotencyKey: 'a-key-of-some-length' };
    vi.spyOn(app.blobs, 'put').mockRejectedValueOnce(new Error('EIO'));
    expect(await refusalOf(() => app.create('text', {}, keyed))).toBe('fault');
    expect(await app.prisma.paste.count()).toBe(0);
    expect(await app.read(await app.create('text', {}, keyed))).toBe('text');
  });

  test('the database holds no password, delete token or idempotency key', async () => {
    const secrets = { password: 'the-password', idempotencyKey: 'the-idempotency-key' };
    const paste = await app.create('text', {}, secrets);
    const stored = JSON.stringify([
      await app.row(paste),
      await app.prisma.idempotencyKey.findMany(),
    ]);
    for (const secret of [...Object.values(secrets), paste.deleteToken])
      expect(stored).not.toContain(secret);
    expect((await app.row(paste)).passwordHash).toMatch(/^\$argon2id\$v=19\$m=19456,t=2/);
  });
});

describe('an idempotency key', () => {
  const keyed = { idempotencyKey: 'a-key-of-some-length' };

  test('replays a create whose commit was never acknowledged, even under a new secret', async () => {
    loseAnswer(app.db, 'insertPastes');
    expect(await refusalOf(() => app.create('text', {}, keyed))).toBe('fault');

    app.restart({ secret: 'changed' });
    const paste = await app.create('text', {}, keyed);
    expect(await app.prisma.paste.count()).toBe(1);
    expect(await app.read(paste)).toBe('text');
    expect(await refusalOf(() => remove(paste))).toBe('none');
  });

  test('is taken from a holder that hangs, which then cannot make a second paste', async () => {
    const held = delayAnswer(app.blobs, 'put');
    const hung = refusalOf(() => app.create('text', {}, keyed));
    await held.worked;
    expect(await refusalOf(() => app.create('text', {}, keyed))).toBe('pending');

    app.pass(30 * SECOND);
    const paste = await app.create('text', {}, keyed);
    held.release();
    expect(await hung).toBe('pending');
    expect(await app.prisma.paste.findMany({ select: { id: true } })).toEqual([{ id: paste.id }]);
    expect(bodyFiles(app.dataDir)).toHaveLength(1);
    expect(await app.create('text', {}, keyed)).toEqual(paste);
  });

  test('is kept for 24 hours', async () => {
    const paste = await app.create('text', {}, keyed);
    app.pass(DAY - 1);
    expect(await app.create('text', {}, keyed)).toEqual(paste);
    app.pass(1);
    expect((await app.create('other text', {}, keyed)).id).not.toBe(paste.id);
  });
});

describe('reading', () => {
  test('1,000 readers of a cold paste cause one query and one fetch', async () => {
    const paste = await app.create('text');
    app.restart();
    const [query, fetch] = [vi.spyOn(app.db, 'findPastes'), vi.spyOn(app.blobs, 'get')];
    expect(new Set(await times(1000, () => app.read(paste)))).toEqual(new Set(['text']));
    await app.read(paste);
    expect([query.mock.calls.length, fetch.mock.calls.length]).toEqual([1, 1]);
  });

  test('a paste is readable to its last millisecond and not after, warm or cold', async () => {
    const paste = await app.create('text', { expires: '10s' });
    app.pass(10 * SECOND - 1);
    expect(await app.read(paste)).toBe('text');
    app.pass(1);
    expect(await refusalOf(() => app.read(paste))).toBe('gone');
    app.restart();
    expect(await refusalOf(() => app.read(paste))).toBe('gone');
  });

  test('a slow lookup cannot bring back a paste that was deleted meanwhile', async () => {
    const paste = await app.create('text');
    const row = await app.row(paste);
    app.restart();
    const held = delayAnswer(app.db, 'findPastes');
    const slowReader = refusalOf(() => app.read(paste));
    await held.worked;

    app.services.cache.put(row);
    await remove(paste);
    held.release();
    expect(await slowReader).toBe('gone');
    expect(await refusalOf(() => app.read(paste))).toBe('gone');
  });

  test('a paste that is swept while its body is being fetched is gone, not faulty', async () => {
    const paste = await app.create('text');
    app.restart();
    vi.spyOn(app.blobs, 'get').mockImplementationOnce(async () => {
      await remove(paste);
      await sweep(app.services);
      return null;
    });
    expect(await refusalOf(() => app.read(paste))).toBe('gone');
  });

  test('a failing database is a fault, and is not remembered as a miss', async () => {
    const paste = await app.create('text');
    app.restart();
    vi.spyOn(app.db, 'findPastes').mockRejectedValueOnce(new Error('down'));
    expect(await refusalOf(() => app.read(paste))).toBe('fault');
    expect(await app.read(paste)).toBe('text');
  });

  test('a signed link lasts 60 seconds, and not past a change of secret', async () => {
    const { id } = await app.create('text', {}, { password: 'pw' });
    const grant = (
      await createRawLink(app.services, id, {
        caller: ANONYMOUS,
        client: newClient(),
        password: 'pw',
      })
    ).url
      .split('/')
      .at(-1);
    const follow = () => refusalOf(() => openSignedLink(app.services, id, grant));
    app.pass(MINUTE - 1);
    expect(await follow()).toBe('none');
    app.pass(1);
    expect(await follow()).toBe('forbidden');
    app.pass(-MINUTE);
    app.restart({ secret: 'changed' });
    expect(await follow()).toBe('forbidden');
  });
});

describe('ending', () => {
  test('writes its event in the same commit, and holds when the clock goes back', async () => {
    const paste = await app.create('text');
    await remove(paste);
    expect(
      await app.prisma.outboxEvent.count({ where: { topic: 'paste.ended', subjectId: paste.id } }),
    ).toBe(1);
    app.pass(-DAY);
    expect(await refusalOf(() => app.read(paste))).toBe('gone');
  });

  test('a delete whose commit was never acknowledged leaves no live copy in the cache', async () => {
    const paste = await app.create('text');
    loseAnswer(app.db, 'endPaste');
    expect(await refusalOf(() => remove(paste))).toBe('fault');
    expect(await refusalOf(() => app.read(paste))).toBe('gone');
  });
});
