import { describe, expect, test, vi } from 'vitest';
import { rescanPaste } from '@/lib/abuse/scan-jobs';
import { sha256Hex } from '@/lib/infra/crypto/digest';
import { decryptPaste, encryptPaste } from '@/lib/shared/encryption/encryption';
import { HOUR, SECOND } from '@/lib/shared/units/duration';
import { answer, PASSWORD } from '../support/accounts';
import { callsOn } from '../support/calls';
import { expectProblem, times } from '../support/client';
import { EICAR } from '../support/scan-samples';
import { ADMIN_TOKEN } from '../support/server';
import { inProcessApp } from '../support/services';

const app = inProcessApp({ ADMIN_TOKEN });
const calls = callsOn(app);
const { admin, api, create, newAccount, post, queue, report, reveal, rule } = calls;
const { runJobs, statusOf, takeDown, timeline } = calls;
const ban = (fields) =>
  answer(admin('POST', 'bans', { reason: 'Wrong ban', endPastes: true, ...fields }), 204);
const list = (query = '') => answer(admin('GET', `takedowns?${query}`));
const listed = async (query) => (await list(query)).items.map(({ pasteId }) => pasteId);
const actions = async (paste) => (await timeline(paste)).map(({ action }) => action);

describe('the list of takedowns', () => {
  test('has those of every source, newest first, and filters them', async () => {
    const [moderator, owner] = [await newAccount('moderator'), await newAccount()];
    const [manual, blocked] = [await create('one'), await create('two')];
    const [banned, scanned] = [await create('three', '', owner), await create(EICAR)];
    await runJobs();
    app.pass(SECOND);
    await api('POST', `admin/pastes/${manual.id}/takedown`, { reason: '100% Spam' }, moderator);
    app.pass(SECOND);
    await admin('POST', 'blocklist', { sha256: sha256Hex('two'), reason: 'Malware' });
    await rescanPaste(app.services, { subjectId: blocked.id }, new AbortController().signal);
    app.pass(SECOND);
    await ban({ username: owner.username });
    await rule(scanned, 'erase');

    expect((await list()).items).toMatchObject([
      { pasteId: banned.id, source: 'ban', actor: '(operator)', owner: owner.username },
      { pasteId: blocked.id, source: 'blocklist', actor: '(scanner)', banRef: null },
      { pasteId: manual.id, source: 'moderator', actor: moderator.username, reason: '100% Spam' },
      { pasteId: scanned.id, source: 'scanner', restorable: false, erased: true },
    ]);
    for (const [query, ...pastes] of [
      ['source=scanner', scanned],
      ['source=blocklist&restorable=true', blocked],
      ['restorable=false', scanned],
      [`actor=${moderator.username.toUpperCase()}`, manual],
      ['reason=+%25+spam', manual],
      [`account=${owner.username}`, banned],
      ['account=nobody'],
    ])
      expect(await listed(query), query).toEqual(pastes.map(({ id }) => id));
    for (const query of ['source=x', 'cursor=x', 'reason=%00', 'id=1-x'])
      expectProblem(await admin('GET', `takedowns?${query}`), 400, 'invalid_request');

    await rule(banned, 'restore');
    await app.prisma.auditEntry.deleteMany();
    expect((await list('limit=1')).items).toMatchObject([
      { pasteId: blocked.id, actor: '(unknown)', source: null },
    ]);
  });

  test('does not offer to restore the pastes of a deleted account', async () => {
    const owner = await newAccount();
    const paste = await create('text', '', owner);
    await takeDown(paste);
    await answer(api('DELETE', 'account', { password: PASSWORD }, owner), 204);
    expect([await listed('restorable=true'), await listed('restorable=false')]).toEqual([
      [],
      [paste.id],
    ]);
  });

  test('gives away the id of no guarded paste, which can be restored all the same', async () => {
    const pastes = await times(2, () => create('once', 'burn=true'));
    await ban({ address: '192.0.2.1' });
    const page = await list('limit=1');
    const [{ id, pasteId }] = page.items;
    const restored = await answer(admin('POST', `takedowns/restore?id=${id}`));
    expect([pasteId, restored.items]).toEqual([null, [{ id, pasteId: null, outcome: 'restored' }]]);
    for (const paste of pastes)
      expect(JSON.stringify(page) + Buffer.from(page.nextCursor, 'base64url')).not.toContain(
        paste.id,
      );
    expect(await listed()).toEqual([null]);
  });
});

describe('a ban', () => {
  test('is undone page by page, with the truth about each paste, and its job leaves them up', async () => {
    const [earlier, expired, erased, deleted, legal, ...rest] = await times(9, (at) =>
      create(`text ${at}`, `expires=${at === 1 ? '1h' : '1d'}`),
    );
    await takeDown(earlier, { reason: 'Wrong ban' });
    await ban({ address: '192.0.2.1' });
    const [{ banRef }] = (await answer(admin('GET', 'bans'))).items;
    await rule(erased, 'erase');
    const headers = { 'X-Delete-Token': deleted.deleteToken };
    await api('DELETE', `pastes/${deleted.id}`, undefined, { headers });
    await takeDown(legal, { reason: 'Wrong ban', legal: true });
    app.pass(HOUR);

    expectProblem(await admin('POST', 'takedowns/restore?source=ban'), 400, 'invalid_request');
    const outcomes = {};
    for (let cursor = ''; cursor !== null;) {
      const query = `banRef=${banRef}&limit=3&cursor=${cursor}`;
      const page = await answer(admin('POST', `takedowns/restore?${query}`));
      for (const { pasteId, outcome } of page.items) outcomes[pasteId] = outcome;
      cursor = page.nextCursor;
    }
    expect(outcomes).toEqual({
      [expired.id]: 'expired',
      [erased.id]: 'erased',
      [deleted.id]: 'deleted',
      [legal.id]: 'legal',
      ...Object.fromEntries(rest.map(({ id }) => [id, 'restored'])),
    });
    await runJobs();
    expect(await Promise.all([earlier, legal, ...rest].map((paste) => statusOf(paste)))).toEqual([
      410, 451, 200, 200, 200, 200,
    ]);
  });

  test("of an IP address counts what it reaches, clears the queue at once, and spares staff's pastes", async () => {
    const [user, moderator, chief] = await times(3, (at) =>
      newAccount([undefined, 'moderator', 'admin'][at]),
    );
    const ended = [await create('one'), await create('two', '', user), await create('3', '', user)];
    const spared = [await create('four', '', moderator), await create('five', '', chief)];
    await report(ended[1]);
    const reach = (target) => answer(api('POST', 'admin/bans/reach', target, moderator));
    expect(await reach({ pasteId: ended[0].id })).toEqual({
      pastes: 3,
      accounts: 1,
      sparedPastes: 2,
    });
    expect(await reach({ username: user.username })).toMatchObject({ pastes: 2 });

    await ban({ address: '192.0.2.1' });
    expect(await queue()).toEqual([]);
    await runJobs();
    expect(await Promise.all([...ended, ...spared].map((paste) => statusOf(paste)))).toEqual([
      410, 410, 410, 200, 200,
    ]);
  });

  test('that is repeated keeps its takedowns together, and takes down again what was restored', async () => {
    const [first, second] = await times(2, () => create('text'));
    await ban({ pasteId: first.id });
    await rule(second, 'restore');
    app.pass(SECOND);
    await ban({ pasteId: second.id });
    const [{ id, banRef }] = (await answer(admin('GET', 'bans'))).items;
    expect(await listed(`banRef=${banRef}`)).toEqual([second.id, first.id]);

    await admin('DELETE', `bans/${id}`);
    await ban({ pasteId: first.id });
    expect((await answer(admin('GET', 'bans'))).items[0].banRef).not.toBe(banRef);
  });

  test('of a staff account is refused to a moderator before its pastes are counted', async () => {
    const [moderator, { username }] = [await newAccount('moderator'), await newAccount('admin')];
    const reply = await api('POST', 'admin/bans/reach', { username }, moderator);
    expectProblem(reply, 403, 'forbidden');
    expect(reply.json.detail).toMatch(/^Only an admin can ban/);
  });

  test('leaves to its job the takedowns that fail at first', async () => {
    const paste = await create('text');
    vi.spyOn(app.db, 'applyRuling').mockRejectedValueOnce(new Error('The database is away.'));
    await ban({ address: '192.0.2.1' });
    expect(await statusOf(paste)).toBe(200);
    await runJobs();
    expect((await list('source=ban')).items).toMatchObject([{ pasteId: paste.id }]);
  });
});

describe('a takedown', () => {
  test('that is stale changes nothing, and a repeat is not stale', async () => {
    const paste = await create('text');
    const seen = { reason: null };
    for (const _ of [1, 2]) await takeDown(paste, { reason: 'Court order', legal: true, seen });
    expect(await actions(paste)).toEqual(['takedown']);
    await takeDown(paste, { reason: 'Spam' });
    for (const [action, fields] of [
      ['takedown', { reason: 'Another order', legal: true, seen }],
      ['restore', { seen: { reason: 'Court order', legal: false } }],
    ])
      expectProblem(await rule(paste, action, fields), 400, 'invalid_request');
    expect(await app.row(paste)).toMatchObject({
      endReason: 'legal',
      takedownReason: 'Court order',
    });
    await takeDown(paste, { reason: 'Reworded', legal: true });
    expect((await list()).items).toMatchObject([{ reason: 'Reworded', legal: true }]);
  });

  test('and its block happen together or not at all', async () => {
    const paste = await create('text');
    const fields = { reason: 'Malware', blockHash: sha256Hex('text') };
    await app.pglite.exec('ALTER TABLE blocked_hashes ADD CONSTRAINT refuse CHECK (false)');
    const failed = await rule(paste, 'takedown', fields);
    await app.pglite.exec('ALTER TABLE blocked_hashes DROP CONSTRAINT refuse');
    expect([failed.status, await statusOf(paste)]).toEqual([503, 200]);
    await takeDown(paste, fields);
    expectProblem(await post('text'), 403, 'blocked');
    expect((await actions(paste)).sort()).toEqual(['block-hash', 'takedown']);
    await rule(paste, 'erase');
    expect(await actions(paste)).toContain('block-hash');
  });
});

test("a timeline has the blocks of its hash and its author's bans, and never the hash", async () => {
  const owner = await newAccount();
  const paste = await create('once', 'burn=true', owner);
  const sha256 = sha256Hex('once');
  for (const step of [
    () => admin('POST', 'blocklist', { sha256, reason: 'Malware' }),
    () => admin('DELETE', `blocklist/${sha256}`),
    () => ban({ pasteId: paste.id, endPastes: false }),
    async () => admin('DELETE', `bans/${(await answer(admin('GET', 'bans'))).items[0].id}`),
    () => ban({ username: owner.username, endPastes: false }),
    () => admin('PATCH', `users/${owner.username}`, { banned: false }),
  ]) {
    app.pass(SECOND);
    await step();
  }
  expect((await actions(paste)).join(' ')).toBe(
    'block-hash unblock-hash ban-address unban-address ban unban',
  );
  expect(JSON.stringify(await timeline(paste))).not.toContain(sha256);
  const { items } = await answer(admin('GET', 'audit/accounts'));
  expect(items.map(({ action }) => action)).toEqual(['unban', 'ban']);
});

test('the envelope of an encrypted burn paste needs a report, is audited first, and never burns', async () => {
  const details = { title: null, syntax: null, charset: 'utf-8' };
  const { key, envelope } = await encryptPaste({ ...details, bytes: Buffer.from('once') });
  const paste = await create(envelope, 'burn=true&encrypted=true');
  expectProblem(await rule(paste, 'envelope'), 403, 'forbidden');
  await report(paste);
  vi.spyOn(app.db, 'insertAudit').mockRejectedValueOnce(new Error('The database is away.'));
  expectProblem(await rule(paste, 'envelope'), 503, 'unavailable');

  const opened = await decryptPaste(new Uint8Array((await rule(paste, 'envelope')).bytes), key);
  expect([`${Buffer.from(opened.bytes)}`, await actions(paste)]).toEqual(['once', ['view']]);
  expect((await reveal(paste)).status).toBe(200);
  expectProblem(await rule(paste, 'envelope'), 410, 'gone');
});
