import { createHmac } from 'node:crypto';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { addressHash } from '@/lib/callers/client';
import { applyRetention } from '@/lib/abuse/retention';
import { takeDownIfActive } from '@/lib/abuse/rulings';
import { saveStatistics } from '@/lib/abuse/statistics';
import { pasteRef } from '@/lib/infra/log/log-safety';
import { sweep } from '@/lib/pastes/sweep';
import { DAY, HOUR, MINUTE, SECOND } from '@/lib/shared/units/duration';
import { KIB } from '@/lib/shared/units/size';
import { answer, newName, PASSWORD } from '../support/accounts';
import { callsOn } from '../support/calls';
import { expectProblem, times, withPassword } from '../support/client';
import { bodyFiles } from '../support/data-dir';
import { localServer } from '../support/local-server';
import { ADMIN_TOKEN } from '../support/server';
import { inProcessApp } from '../support/services';

const app = inProcessApp({ ADMIN_TOKEN });
const calls = callsOn(app);
const { admin, api, create, newAccount, post, queue, raw, report, reveal, rule } = calls;
const { runJobs, statusOf, takeDown, timeline } = calls;
const from = (at) => ({ from: `198.51.100.${at}` });
const sweepAfter = (ms) => (app.pass(ms), sweep(app.services));
const ban = (fields) => answer(admin('POST', 'bans', { reason: 'Spam', ...fields }), 204);

describe('reports', () => {
  test('never remove a paste, count once for each reporter, and queue by paste, oldest first', async () => {
    const [first, second] = [await create('one'), await create('two')];
    await times(25, (at) => answer(report(first, from(at % 22)), 202));
    app.pass(SECOND);
    await answer(report(second, {}, { reason: 'other', details: '<b>日本</b>\r\n' }), 202);
    await runJobs();
    expect(await statusOf(first)).toBe(200);

    const page = await answer(admin('GET', 'queue?limit=1'));
    expect(page.items).toMatchObject([
      { paste: { id: first.id }, openReports: 22, reports: { length: 20 } },
    ]);
    expect(await answer(admin('GET', `queue?cursor=${page.nextCursor}`))).toMatchObject({
      items: [{ paste: { id: second.id }, reports: [{ details: '<b>日本</b>\r\n' }] }],
      nextCursor: null,
    });
    const { items, nextCursor } = await answer(admin('GET', 'reports?limit=20'));
    const rest = await answer(admin('GET', `reports?cursor=${nextCursor}`));
    expect(new Set([...items, ...rest.items].map(({ id }) => id)).size).toBe(23);
    expectProblem(await admin('GET', 'queue?cursor=nonsense'), 400, 'invalid_request');

    await answer(rule(first, 'dismiss'), 204);
    await takeDown(second);
    expect([await queue(), await statusOf(first)]).toEqual([[], 200]);
    expectProblem(await report(second), 410, 'gone');
  });

  test('are dismissed only as far as they were seen, whatever their times', async () => {
    const paste = await create('text');
    await report(paste, from(1));
    const seen = (await queue())[0].reports.map(({ id }) => id);
    app.pass(-SECOND);
    await report(paste, from(2), { reason: 'malware' });

    await answer(rule(paste, 'dismiss', { seen: [] }), 204);
    expect([await queue(), await timeline(paste)]).toMatchObject([[{ openReports: 2 }], []]);
    await answer(rule(paste, 'dismiss', { seen }), 204);
    expect(await queue()).toMatchObject([{ openReports: 1, reports: [{ reason: 'malware' }] }]);
    for (const wrong of ['all', [7], ['\0'], Array(21).fill(seen[0])])
      expectProblem(await rule(paste, 'dismiss', { seen: wrong }), 400, 'invalid_request');
    await answer(rule(paste, 'dismiss'), 204);
    expect(await queue()).toEqual([]);
  });

  test('that were only counted are dismissed with the 20 that were listed', async () => {
    const paste = await create('text');
    await times(25, (at) => answer(report(paste, from(at)), 202));
    const seen = (await queue())[0].reports.map(({ id }) => id);
    app.pass(1);
    await report(paste, from(99), { reason: 'malware' });
    await answer(rule(paste, 'dismiss', { seen }), 204);
    expect(await queue()).toMatchObject([{ openReports: 1, reports: [{ reason: 'malware' }] }]);
  });

  test('reach a signed webhook once for each paste, past an outage, with no id or words', async () => {
    const hook = await localServer(() => ({ status: 503 }));
    onTestFinished(hook.stop);
    const secret = 's'.repeat(32);
    calls.configure({ MODERATION_WEBHOOK_URL: hook.url, MODERATION_WEBHOOK_SECRET: secret });
    const paste = await create('text');
    for (const at of [1, 2])
      await report(paste, from(at), { reason: 'phishing', details: 'my own words' });
    await runJobs();
    hook.answer = () => ({ status: 204 });
    app.pass(MINUTE);
    await runJobs();

    expect([hook.requests.length, await app.prisma.outboxEvent.count()]).toEqual([2, 0]);
    const { body, headers } = hook.requests[1];
    expect(JSON.parse(body)).toMatchObject({ event: 'report.created', reason: 'phishing' });
    expect(`${body}`).not.toMatch(new RegExp(`${paste.id}|my own words`));
    expect(headers['x-pastewell-signature']).toBe(
      `sha256=${createHmac('sha256', secret).update(body).digest('hex')}`,
    );
  });
});

describe('a takedown', () => {
  test('tells its reason to the owner alone, and a restore gives back the expiry', async () => {
    const owner = await newAccount();
    const paste = await create('text', 'expires=1y', owner);
    await takeDown(paste, { reason: 'Phishing' });
    await takeDownIfActive(app.services, '(scanner)', paste.id, 'A later reason');
    expect((await reveal(paste)).text + (await raw(paste)).text).not.toContain('Phishing');
    for (const maker of [owner, { headers: { 'X-Delete-Token': paste.deleteToken } }]) {
      expect((await reveal(paste, maker)).json).toMatchObject({
        status: 410,
        takedownReason: 'Phishing',
      });
    }
    const own = async () => (await answer(api('GET', 'account/takedowns', undefined, owner))).items;
    expect(await own()).toMatchObject([{ id: paste.id, reason: 'Phishing', legal: false }]);

    await sweepAfter(30 * DAY - 1);
    await answer(rule(paste, 'restore'), 204);
    await sweepAfter(DAY);
    expect([(await raw(paste)).text, await own()]).toEqual(['text', []]);
    expect((await answer(api('GET', `pastes/${paste.id}`))).expiresAt).toBe(paste.expiresAt);
  });

  test('is listed for its owner, newest first, however many there are', async () => {
    const owner = await newAccount();
    const pastes = await times(103, (at) => create(`text ${at}`, '', owner));
    for (const [at, paste] of pastes.entries()) {
      // Several share a time, as those of a ban do.
      if (at % 10 === 0) app.pass(SECOND);
      await takeDown(paste);
    }
    const list = (query) => api('GET', `account/takedowns?${query}`, undefined, owner);
    const first = await answer(list(''));
    const second = await answer(list(`limit=2&cursor=${first.nextCursor}`));
    const third = await answer(list(`limit=1&cursor=${second.nextCursor}`));
    expect([first.items.length, second.items.length, third.nextCursor]).toEqual([100, 2, null]);
    const items = [first, second, third].flatMap((page) => page.items);
    expect(items.map(({ id }) => id).sort()).toEqual(pastes.map(({ id }) => id).sort());
    const dates = items.map(({ at }) => at);
    expect(dates).toEqual(dates.toSorted().reverse());
    expectProblem(await list('cursor=nonsense'), 400, 'invalid_request');
  });

  test('is erased after 30 days, and a legal one answers 451 after every tombstone has gone', async () => {
    const [plain, legal] = [await create('one'), await create('two')];
    await takeDown(plain);
    await takeDown(legal, { legal: true });
    await takeDown(legal, { reason: 'Reworded' });
    expect((await sweepAfter(30 * DAY)).erased).toBe(2);
    expectProblem(await rule(plain, 'restore'), 410, 'gone');
    await sweepAfter(91 * DAY);
    app.restart();
    expect([await statusOf(plain), bodyFiles(app.dataDir)]).toEqual([404, []]);
    expectProblem(await reveal(legal), 451, 'legal_takedown');
    expect((await timeline(plain)).map(({ action }) => action)).toEqual(['takedown', 'erased']);
  });

  test('can be erased at once, which an active paste cannot', async () => {
    const paste = await create('text');
    expectProblem(await rule(paste, 'erase'), 400, 'invalid_request');
    await takeDown(paste);
    await answer(rule(paste, 'erase'), 204);
    await answer(rule(paste, 'erase'), 204);
    expect(bodyFiles(app.dataDir)).toEqual([]);
    for (const action of ['restore', 'preview'])
      expectProblem(await rule(paste, action), 410, 'gone');
  });

  test('is final once its owner deletes it, and keeps its erase date', async () => {
    const paste = await create('text');
    await takeDown(paste);
    const { eraseAt } = await app.row(paste);
    const headers = { 'X-Delete-Token': paste.deleteToken };
    expectProblem(await api('DELETE', `pastes/${paste.id}`, undefined, { headers }), 410, 'gone');
    expectProblem(await rule(paste, 'restore'), 410, 'gone');
    expect((await app.row(paste)).eraseAt).toEqual(eraseAt);
  });

  test('is final once its owner deletes it among many', async () => {
    const owner = await newAccount();
    const paste = await create('text', '', owner);
    await takeDown(paste);
    await answer(api('POST', 'account/pastes/delete', { ids: [paste.id] }, owner));
    expectProblem(await rule(paste, 'restore'), 410, 'gone');
  });

  test('does not happen if its audit entry cannot be written', async () => {
    const paste = await create('text');
    await app.pglite.exec('ALTER TABLE audit ADD CONSTRAINT refuse CHECK (false)');
    onTestFinished(() => app.pglite.exec('ALTER TABLE audit DROP CONSTRAINT refuse'));
    expectProblem(await rule(paste, 'takedown', { reason: 'Spam' }), 503, 'unavailable');
    expect(await statusOf(paste)).toBe(200);
  });
});

test('a preview of a burn paste needs a report, is audited first, and never burns', async () => {
  const moderator = await newAccount('moderator');
  const paste = await create('once', 'burn=true&title=Hidden');
  const look = () => api('POST', `admin/pastes/${paste.id}/preview`, undefined, moderator);
  expectProblem(await look(), 403, 'forbidden');
  await report(paste);
  expect(await queue()).toMatchObject([{ paste: { title: null, sha256: null } }]);

  vi.spyOn(app.db, 'insertAudit').mockRejectedValueOnce(new Error('The database is away.'));
  expectProblem(await look(), 503, 'unavailable');
  expect(await answer(look())).toMatchObject({ title: 'Hidden', text: 'once', truncated: false });
  expect(await timeline(paste)).toMatchObject([{ action: 'view', actor: moderator.username }]);
  expect((await reveal(paste)).text).toBe('once');
  expectProblem(await look(), 410, 'gone');
});

describe('a preview', () => {
  const PNG = Buffer.from('\x89PNG\r\n\x1a\n\0\0\0\rIHDR', 'latin1');
  const details = async (paste) => (await timeline(paste)).map(({ detail }) => detail);
  const utf32 = (text) =>
    Buffer.from(Uint32Array.from([...text], (it) => it.codePointAt(0)).buffer);

  async function readOn(paste) {
    const texts = [];
    for (let more = true; more;) {
      const preview = await answer(rule(paste, 'preview', { part: texts.length + 1 }));
      texts.push(preview.text);
      more = preview.truncated;
      expect(more).toBe(preview.part < preview.parts);
    }
    return texts;
  }

  test('reads past padding, and records each part of a burn paste without burning it', async () => {
    const text = `${' '.repeat(128 * KIB)}the payload`;
    const paste = await create(text, 'burn=true');
    expectProblem(await rule(paste, 'preview', { part: 3 }), 403, 'forbidden');
    await report(paste);
    expect(await answer(rule(paste, 'preview'))).toMatchObject({ part: 1, parts: 3 });
    app.pass(1);
    expect((await answer(rule(paste, 'preview', { part: 3 }))).text).toBe('the payload');
    for (const part of [0, 1.5, '2', 4])
      expectProblem(await rule(paste, 'preview', { part }), 400, 'invalid_request');
    expect(await details(paste)).toEqual(['Part 1 of 3', 'Part 3 of 3']);
    expect((await reveal(paste)).text).toBe(text);
  });

  test('of text or an image is recorded unless the paste is public', async () => {
    const owner = await newAccount();
    for (const [visibility, looks] of [
      ['unlisted', 1],
      ['public', 0],
    ]) {
      const text = await create('text', `visibility=${visibility}`);
      const image = await create(PNG, `visibility=${visibility}`, owner);
      await answer(rule(text, 'preview'));
      await answer(rule(image, 'image'));
      for (const paste of [text, image])
        expect(await timeline(paste)).toMatchObject(Array(looks).fill({ action: 'view' }));
    }
  });

  const WIDE = `a${'😀'.repeat(40_000)}`;
  const JAPANESE = Buffer.from('93fa967b8cea82cc82c482ab82b782c682c582b78142', 'hex');
  test.each([
    ['UTF-8', WIDE, Buffer.from(WIDE)],
    ['UTF-16', `a${WIDE}`, Buffer.from(`\ufeffa${WIDE}`, 'utf16le')],
    ['UTF-32', WIDE, utf32(`\ufeff${WIDE}`)],
    [
      'Shift JIS',
      `a${'日本語のてきすとです。'.repeat(7000)}`,
      Buffer.concat([Buffer.from('a'), ...Array(7000).fill(JAPANESE)]),
    ],
  ])('splits no character of %s, pasted or uploaded', async (_name, text, bytes) => {
    const { file } = await calls.upload(await newAccount(), bytes);
    for (const paste of [await create(bytes), file]) {
      const texts = await readOn(paste);
      expect([texts.length, texts.join('') === text]).toEqual([3, true]);
    }
  });

  test('gives an image as bytes that no browser runs, on the same terms', async () => {
    const owner = await newAccount();
    const paste = await create(PNG, 'burn=true', owner);
    expectProblem(await rule(paste, 'image'), 403, 'forbidden');
    await report(paste);
    expect(await answer(rule(paste, 'preview'))).toMatchObject({
      text: null,
      imageType: 'image/png',
    });
    app.pass(1);
    vi.spyOn(app.db, 'insertAudit').mockRejectedValueOnce(new Error('The database is away.'));
    expectProblem(await rule(paste, 'image'), 503, 'unavailable');
    expect(await rule(paste, 'image')).toMatchObject({
      bytes: PNG,
      headers: {
        'content-type': 'application/octet-stream',
        'content-disposition': 'attachment',
        'x-content-type-options': 'nosniff',
        'cache-control': 'no-store',
      },
    });
    expect(await details(paste)).toEqual([null, 'The image']);
    expect((await reveal(paste)).bytes).toEqual(PNG);
    expectProblem(await rule(paste, 'image'), 410, 'gone');

    const { file } = await calls.upload(owner, PNG);
    await takeDown(file);
    expect((await rule(file, 'image')).bytes).toEqual(PNG);
    const svg = await create('<svg xmlns="http://www.w3.org/2000/svg"/>', 'title=a.svg');
    expectProblem(await rule(svg, 'image'), 400, 'invalid_request');
  });
});

describe('a ban', () => {
  test('of an account ends its pastes if asked, each of which can be restored', async () => {
    const [spammer, other] = [await newAccount(), await newAccount()];
    const [ended, kept] = [await create('one', '', spammer), await create('two', '', other)];
    await ban({ username: spammer.username, endPastes: true });
    await ban({ username: other.username });
    await runJobs();
    expectProblem(await post('text', '', spammer), 403, 'blocked');
    expect([await statusOf(ended), await statusOf(kept)]).toEqual([410, 200]);
    await answer(rule(ended, 'restore'), 204);
    expect(await statusOf(ended)).toBe(200);
  });

  test('of the address behind a paste stops its changes but not its reads, until lifted', async () => {
    const [first, second, kept] = [
      await create('one'),
      await create('two'),
      await create('three', '', from(1)),
    ];
    await ban({ pasteId: first.id, endPastes: true });
    await runJobs();
    expect([await statusOf(second), await statusOf(kept)]).toEqual([410, 200]);
    expectProblem(await report(kept), 403, 'blocked');
    expectProblem(
      await api('POST', 'accounts', { username: newName(), password: PASSWORD }),
      403,
      'blocked',
    );
    await create('text', '', await newAccount('moderator'));

    const [{ id }] = (await answer(admin('GET', 'bans'))).items;
    await answer(admin('DELETE', `bans/${id}`), 204);
    await create('text');
  });

  test('of an IPv6 address covers its /64, for 30 days', async () => {
    await ban({ address: '2001:db8::7' });
    const neighbour = { from: '2001:db8:0:0::/64' };
    expectProblem(await post('text', '', neighbour), 403, 'blocked');
    app.pass(30 * DAY);
    await create('text', '', neighbour);
  });
});

test('the audit record is in order, exports as JSON Lines, and is kept as long as is set', async () => {
  const paste = await create('text');
  await takeDown(paste, { reason: 'A "quoted" 理由', legal: true });
  app.pass(DAY);
  await rule(paste, 'restore');
  const items = await timeline(paste);
  expect(items).toMatchObject([
    { action: 'takedown', actor: '(operator)', detail: 'Legal demand: A "quoted" 理由' },
    { action: 'restore' },
  ]);
  const exported = async (path) =>
    (await admin('GET', path)).text
      .split('\n')
      .filter(Boolean)
      .map((line) => JSON.parse(line));
  expect(await exported(`pastes/${paste.id}/audit?format=jsonl`)).toEqual(items);
  expect(await exported(`audit?since=${items[1].at}`)).toEqual([items[1]]);
  for (const since of ['0000-01-01', '0001-01-01T00:00:00%2B23:59'])
    expect(await exported(`audit?since=${since}`)).toEqual(items);
  expect(await exported('audit?since=9999-12-31T23:59:59-23:59')).toEqual([]);

  const data = Array.from({ length: 1000 }, (_, at) => ({
    id: `${at}`,
    subjectId: 'bans',
    at: new Date(app.time),
    action: 'a',
    actor: 'b',
  }));
  await app.prisma.auditEntry.createMany({ data });
  expect(new Set((await exported('audit')).map(({ id }) => id)).size).toBe(1002);

  app.pass(2 * DAY);
  for (const [AUDIT_RETENTION, left] of [
    ['never', 2],
    ['2d', 1],
  ]) {
    calls.configure({ AUDIT_RETENTION });
    await applyRetention(app.services);
    expect(await timeline(paste)).toHaveLength(left);
  }
});

test('an address is stored only as a keyed hash, and after 30 days not at all', async () => {
  async function everything() {
    const { rows } = await app.pglite.query(
      "SELECT tablename FROM pg_tables WHERE schemaname = 'public'",
    );
    return JSON.stringify(
      await app.pglite.exec(rows.map(({ tablename }) => `TABLE ${tablename}`).join(';')),
    );
  }
  const paste = await create('text', 'expires=never');
  await report(paste);
  await takeDown(await create('spam'));
  await ban({ address: '192.0.2.1', endPastes: true });
  await runJobs();
  const [{ fingerprint }] = await app.prisma.report.findMany();
  const hash = addressHash(app.services, '192.0.2.1');
  expect(await everything()).toContain(hash);
  expect(await everything()).not.toContain('192.0.2.1');

  app.pass(30 * DAY + 1);
  await applyRetention(app.services);
  expect(await everything()).not.toMatch(new RegExp(`${hash}|${fingerprint}`));
  expectProblem(
    await admin('POST', 'bans', { pasteId: paste.id, reason: 'Spam' }),
    400,
    'invalid_request',
  );
});

test('the overview counts the day, and flags only a small paste that many addresses keep fetching', async () => {
  app.time -= app.time % HOUR;
  const [polled, popular, large, hammered] = [
    await create('orders'),
    await create('news'),
    await create('x'.repeat(5000)),
    await create('mine'),
  ];
  for (let at = 0; at < 120; at++) {
    await raw(polled, from(at % 30));
    await raw(popular, from(at));
    await raw(large, from(at % 30));
    await raw(hammered);
    // As a second instance would see the rest.
    if (at === 59) await saveStatistics(app.services).then(() => app.restart());
  }
  await report(popular);
  await takeDown(hammered);

  const { days, busiest } = await answer(admin('GET', 'overview'));
  expect([days.length, days.at(-1)]).toMatchObject([14, { creates: 4, takedowns: 1, backlog: 1 }]);
  expect(busiest.map(({ fetches }) => fetches)).toEqual([120, 120, 120, 120]);
  expect(busiest.filter((item) => item.polled).map(({ paste }) => paste.id)).toEqual([polled.id]);
});

describe('the overview', () => {
  const busiest = async () => (await answer(admin('GET', 'overview'))).busiest;
  const viewPage = ({ id }, address) => app.services.abuse.fetches.page.note(id, address);

  test('lists a private or password paste only once it is reported', async () => {
    const owner = await newAccount();
    const reader = { headers: { ...owner.headers, ...withPassword('open sesame') } };
    const guarded = [
      await create('one', 'visibility=private', owner),
      await create('two', '', reader),
    ];
    const unlisted = await create('three');
    for (const paste of [...guarded, unlisted]) await times(3, () => answer(reveal(paste, reader)));
    const listed = async () => (await busiest()).map(({ paste }) => paste.id).sort();
    expect(await listed()).toEqual([unlisted.id]);

    for (const paste of guarded) await answer(report(paste, owner), 202);
    expect(await listed()).toEqual([...guarded, unlisted].map(({ id }) => id).sort());
  });

  test('adds page views, which neither cause nor hide a mark of polling', async () => {
    const [polled, reloaded] = [await create('orders'), await create('news')];
    const popular = await times(20, (at) => create(`story ${at}`));
    for (let at = 0; at < 120; at++) {
      await raw(polled, from(at % 30));
      viewPage(polled, `203.0.113.${at}`);
      for (let again = 0; again < 4; again++) viewPage(reloaded, `203.0.113.${at % 30}`);
      for (const paste of [...popular, ...popular, ...popular]) viewPage(paste, `203.0.113.${at}`);
    }
    const items = await busiest();
    expect([items.length, items[0], items.at(-1)]).toMatchObject([
      21,
      { paste: { id: reloaded.id }, fetches: 480, pageViews: 480, polled: false },
      { paste: { id: polled.id }, fetches: 240, pageViews: 120, polled: true },
    ]);
  });
});

test('the audit export withholds the id of a guarded paste that only a ban has touched', async () => {
  const owner = await newAccount();
  const locked = { headers: { ...owner.headers, ...withPassword('open sesame') } };
  const guarded = [
    await create('one', 'visibility=private', owner),
    await create('two', 'burn=true', owner),
    await create('three', '', locked),
  ];
  const [reported, unlisted] = [await create('four', '', locked), await create('five', '', owner)];
  await report(reported);
  await ban({ username: owner.username, endPastes: true });
  await runJobs();

  const { text } = await admin('GET', 'audit');
  for (const { id } of [reported, unlisted]) expect(text).toContain(id);
  for (const paste of guarded) {
    expect(text).not.toContain(paste.id);
    expect(text).toContain(`"subject":"(paste ${pasteRef(paste.id)})"`);
    expect(await timeline(paste)).toMatchObject([{ action: 'takedown', subject: paste.id }]);
  }
  await answer(rule(guarded[0], 'erase'), 204);
  expect((await admin('GET', 'audit')).text).toContain(guarded[0].id);
});
