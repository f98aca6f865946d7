import { beforeEach, describe, expect, onTestFinished, test, vi } from 'vitest';
import { admitPage } from '@/lib/http/page-refusal';
import { DAY, HOUR } from '@/lib/shared/units/duration';
import { answer } from '../support/accounts';
import { callsOn } from '../support/calls';
import { times } from '../support/client';
import { startMailServer } from '../support/mail-server';
import { inProcessApp, loseAnswer } from '../support/services';

const app = inProcessApp();
const calls = callsOn(app);
const { admin, api, configure, create, newAccount, reveal, runJobs, takeDown } = calls;

const CLOSED = { ANONYMOUS_PASTES: 'false', ANONYMOUS_READS: 'false', MAX_ANONYMOUS_BYTES: '10' };
const SENDER = '198.51.100.7';
let owner;
beforeEach(async () => {
  configure(CLOSED);
  owner = await newAccount();
});

const ask = (fields) => answer(api('POST', 'requests', { title: 'A log', ...fields }, owner), 201);
const send = ({ id }, body = 'the log', query = '', more = {}) =>
  calls.send('POST', `/api/v1/requests/${id}/pastes?${query}`, { body, from: SENDER, ...more });
const sent = (...args) => answer(send(...args), 201);
const get = async (path, as = owner) => answer(api('GET', path, undefined, as));
const usesOf = async ({ id }) => (await get('requests')).items.find((it) => it.id === id).uses;
const byToken = ({ deleteToken }) => ({ headers: { 'X-Delete-Token': deleteToken } });

describe('a request link', () => {
  test("brings a stranger's files to its owner alone, on a closed site", async () => {
    const link = await ask({ note: ' All of it.\r\nThanks ', maxUses: 2 });
    expect(link).toMatchObject({
      url: `http://localhost:3000/r/${link.id}`,
      expiresAt: new Date(app.time + 7 * DAY).toISOString(),
    });
    expect(await get(`requests/${link.id}`, {})).toMatchObject({
      owner: owner.username,
      note: 'All of it.\nThanks',
      keptFor: '1mo',
    });

    const bytes = Buffer.from([0, 255, 1, 254, 2, 253, 3, 252, 4, 251, 0, 0]);
    const paste = await sent(link, bytes, 'fileName=core.bin');
    expect(Object.keys(paste)).toEqual(['id', 'deleteToken', 'warnings']);
    const files = ['a.txt', 'b.txt'].map((name) => ({ name, content: `mail sam@example.org` }));
    app.pass(1);
    const json = `requests/${link.id}/pastes/json`;
    const several = await answer(api('POST', json, { files, redact: 'personal' }), 201);
    expect(Object.values(several.redacted)).toEqual([2]);

    await create('its own', '', owner);
    for (const request of [link.id, 'any'])
      expect((await get(`pastes?request=${request}`)).items).toMatchObject([
        { id: several.id, visibility: 'private', requestId: link.id },
        { id: paste.id, title: 'core.bin' },
      ]);
    expect((await reveal(paste, owner)).bytes).toEqual(bytes);
    const other = await newAccount();
    const asSender = { headers: { ...other.headers, ...byToken(paste).headers } };
    expect((await reveal(paste, asSender)).status).toBe(403);
    expect((await get(`pastes?request=${link.id}`, other)).items).toEqual([]);
    expect((await get('requests', other)).items).toEqual([]);
  });

  test('lets the sender withdraw the paste, but not add a version or get the use back', async () => {
    const link = await ask();
    const paste = await sent(link);
    const asSender = { headers: { ...(await newAccount()).headers, ...byToken(paste).headers } };
    expect((await calls.post('more', `revises=${paste.id}`, asSender)).json.field).toBe('revises');
    await answer(api('DELETE', `pastes/${paste.id}`, undefined, byToken(paste)), 204);
    expect((await get('pastes?request=any')).items).toEqual([]);
    expect((await send(link)).status).toBe(410);
  });

  test.each([
    ['has been used', (link) => sent(link)],
    ['has expired', () => app.pass(7 * DAY)],
    [
      'was closed',
      ({ id }) => times(2, () => answer(api('DELETE', `requests/${id}`, undefined, owner), 204)),
    ],
    ['was closed', () => answer(admin('PATCH', `users/${owner.username}`, { banned: true }))],
  ])('answers 410 once it %s', async (why, end) => {
    const link = await ask();
    await end(link);
    for (const reply of [await send(link), await api('GET', `requests/${link.id}`)])
      expect(reply.json).toMatchObject({ status: 410, detail: expect.stringContaining(why) });
  });

  test('is used exactly as often as allowed by racing senders, who leave no body behind', async () => {
    const link = await ask({ maxUses: 3 });
    const replies = await times(20, (at) => send(link, `log ${at}`));
    expect(replies.map(({ status }) => status).sort()).toEqual([
      201,
      201,
      201,
      ...Array(17).fill(410),
    ]);
    expect([await app.prisma.paste.count(), await usesOf(link)]).toEqual([3, 3]);
    expect((await answer(admin('POST', 'jobs/orphans?dryRun=true'))).bodies).toBe(3);
  });

  test('answers a retry of its last send as it did the first time', async () => {
    const [link, other] = [await ask(), await ask()];
    const keyed = { headers: { 'Idempotency-Key': 'a-key-of-some-length' } };
    loseAnswer(app.db, 'insertPastes');
    expect((await send(link, 'the log', '', keyed)).status).toBe(503);
    const { id } = await sent(link, 'the log', '', keyed);
    expect((await get('pastes?request=any')).items).toMatchObject([{ id }]);
    expect((await send(other, 'the log', '', keyed)).status).toBe(422);
    const fresh = { headers: { 'Idempotency-Key': 'another-key-of-some-length' } };
    expect((await send(link, 'the log', '', fresh)).status).toBe(410);
  });

  test('takes the plain form once for a double click, with its lines as they were typed', async () => {
    const link = await ask();
    const submit = (text) =>
      calls.send('POST', `/new?request=${link.id}`, {
        headers: { 'Content-Type': 'application/x-www-form-urlencoded', Origin: 'null' },
        body: String(new URLSearchParams({ text, title: '', formKey: 'a-key-of-some-length' })),
      });
    const first = await submit('one line\r\nand another');
    expect(first.text).toContain(`Sent to ${owner.username}.`);
    expect((await submit('one line\r\nand another')).text).toBe(first.text);
    expect((await submit('something else')).status).toBe(410);
    const [paste] = (await get('pastes?request=any')).items;
    expect((await reveal(paste, owner)).text).toBe('one line\nand another');
  });

  test('names its own call where only Next answers a post to its page', async () => {
    const { id, url } = await ask();
    expect(() => admitPage(app.services, { address: SENDER }, 'POST', new URL(url))).toThrow(
      `/api/v1/requests/${id}/pastes`,
    );
  });

  test('is not used by a send that is refused or fails', async () => {
    configure({ ...CLOSED, ACCOUNT_QUOTA: '50' });
    const link = await ask({ maxBytes: 100 });
    expect((await send(link, 'a'.repeat(101))).json).toMatchObject({
      code: 'too_large',
      limit: 100,
    });
    const full = (await send(link, 'a'.repeat(60))).json;
    expect([full.code, full.limit]).toEqual(['quota_exceeded', undefined]);
    for (const query of [
      'visibility=public',
      'burn=true',
      'maxViews=2',
      'encrypted=true',
      'expires=1y',
    ])
      expect((await send(link, 'text', query)).json.field).toBe(query.split('=')[0]);
    const guarded = { headers: { 'X-Paste-Password': 'secret' } };
    expect((await send(link, 'text', '', guarded)).json.field).toBe('password');
    vi.spyOn(app.db, 'insertPastes').mockRejectedValueOnce(new Error('Full'));
    expect((await send(link)).status).toBe(503);
    await sent(link);
  });

  test.each([
    { title: ' ' },
    { title: 'two\nlines' },
    { note: '\x1b[2J' },
    { note: 'a'.repeat(2001) },
    { maxUses: 0 },
    { maxBytes: 2 ** 31 },
    { expires: 'soon' },
  ])('is refused with %j', async (fields) => {
    const { json } = await api('POST', 'requests', { title: 'A log', ...fields }, owner);
    expect([json.status, json.field]).toEqual([400, ...Object.keys(fields)]);
  });

  test('is one of at most 100 that an account has open', async () => {
    const [first] = await times(100, () => ask());
    expect((await api('POST', 'requests', { title: 'More' }, owner)).status).toBe(403);
    await sent(first);
    await ask();
  });
});

describe('its sender', () => {
  test('is limited and banned by their own IP address', async () => {
    configure({ ...CLOSED, RATE_LIMITS: 'on', RATE_LIMIT_CREATES: '2/h' });
    const link = await ask({ maxUses: 10 });
    const [paste] = await times(2, () => sent(link));
    expect((await send(link)).status).toBe(429);
    await answer(admin('PATCH', `users/${owner.username}`, { role: 'moderator' }));
    const ban = { pasteId: paste.id, reason: 'Spam', endPastes: true };
    await answer(admin('POST', 'bans', ban), 204);
    expect((await reveal(paste, owner)).json.reason).toBe('takedown');
    app.pass(HOUR);
    expect((await send(link)).json.code).toBe('blocked');
    await sent(link, 'text', '', { from: '198.51.100.8' });
  });

  test('is not punished, or told why, when its owner is banned', async () => {
    const paste = await sent(await ask());
    const ban = { username: owner.username, reason: 'Phishing', endPastes: true };
    await answer(admin('POST', 'bans', ban), 204);
    await runJobs();
    owner = await newAccount();
    expect((await app.row(await sent(await ask()))).held).toBe(false);
    await answer(api('DELETE', `pastes/${paste.id}`, undefined, byToken(paste)), 204);
  });

  test('answers for a takedown, and its owner does not', async () => {
    const link = await ask({ maxUses: 2 });
    const paste = await sent(link);
    await answer(calls.report(paste, owner), 202);
    expect((await calls.queue())[0].paste.owner).toBeNull();
    await takeDown(paste);

    expect((await get('account/takedowns')).items).toEqual([]);
    expect((await reveal(paste, owner)).json).not.toHaveProperty('takedownReason');
    expect((await app.row(await create('its own', '', owner))).held).toBe(false);
    const next = await sent(link);
    expect((await reveal(next, owner)).json).toMatchObject({ code: 'pending', held: true });
    await runJobs();
    expect((await reveal(next, owner)).text).toBe('the log');
  });
});

test('its owner is mailed of what arrives, up to 20 times an hour, and of nothing withdrawn', async () => {
  const [server, email] = [await startMailServer(), 'ada@mail.test'];
  onTestFinished(server.stop);
  configure({ ...CLOSED, ...server.env });
  await app.prisma.user.updateMany({ data: { email } });
  const link = await ask({ maxUses: 30 });
  const [paste, withdrawn] = [await sent(link, 'marmalade', 'title=quince'), await sent(link)];
  await api('DELETE', `pastes/${withdrawn.id}`, undefined, byToken(withdrawn));
  await runJobs();
  const [mail, ...others] = server.sentTo(email);
  expect(others).toEqual([]);
  expect(mail.text).toContain(`http://localhost:3000/${paste.id}`);
  expect(mail.text).not.toMatch(/marmalade|quince/);

  await times(22, () => sent(link));
  await runJobs();
  expect(server.sentTo(email)).toHaveLength(20);
});
