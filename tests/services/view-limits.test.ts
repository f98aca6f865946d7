import { beforeEach, describe, expect, test, vi } from 'vitest';
import { sweep } from '@/lib/pastes/sweep';
import { DAY, HOUR, MINUTE } from '@/lib/shared/units/duration';
import { answer } from '../support/accounts';
import { callsOn } from '../support/calls';
import { inProcessApp, loseAnswer, refusalOf } from '../support/services';

const app = inProcessApp();
const { api, configure, create, newAccount, post, raw, reveal } = callsOn(app);
beforeEach(() => configure({}));

const byToken = ({ deleteToken }) => ({ headers: { 'X-Delete-Token': deleteToken } });
const askReads = (paste, as = byToken(paste)) =>
  api('GET', `pastes/${paste.id}/reads`, undefined, as);
const readsOf = (paste, as) => answer(askReads(paste, as));
const now = () => ({ at: new Date(app.time).toISOString() });

describe('one view', () => {
  test('a burn has one winner between two servers with their own caches', async () => {
    const paste = await app.create('text', { burn: 'true' });
    const first = app.services;
    app.restart();
    expect(await app.reveal(paste)).toBe('text');
    app.services = first;
    expect(await refusalOf(() => app.reveal(paste))).toBe('gone');
  });

  test('a burn whose commit was never acknowledged is taken back, before any sweep', async () => {
    const paste = await app.create('text', { burn: 'true' });
    loseAnswer(app.db, 'takeView');
    expect(await refusalOf(() => app.reveal(paste))).toBe('fault');
    expect((await app.row(paste)).endReason).toBe('burned');

    expect((await sweep(app.services)).erased).toBe(0);
    expect((await app.row(paste)).expiresAt.toISOString()).toBe(paste.expiresAt);
    expect(await app.reveal(paste)).toBe('text');
    expect(await refusalOf(() => app.reveal(paste))).toBe('gone');
  });

  test('a failed burn does not take back a rival’s that succeeded', async () => {
    const paste = await app.create('text', { burn: 'true' });
    vi.spyOn(app.db, 'takeView').mockImplementationOnce(async () => {
      expect(await app.reveal(paste)).toBe('text');
      throw new Error('The connection was lost.');
    });
    expect(await refusalOf(() => app.reveal(paste))).toBe('fault');
    expect(await refusalOf(() => app.reveal(paste))).toBe('gone');
  });

  test('a reader who has already hung up burns nothing', async () => {
    const paste = await app.create('text', { burn: 'true' });
    expect(await refusalOf(() => app.reveal(paste, { signal: AbortSignal.abort() }))).toBe(
      'unavailable',
    );
    expect(await app.reveal(paste)).toBe('text');
  });
});

describe('several views', () => {
  test('are counted down, and their maker sees when each was used, also once it is erased', async () => {
    const paste = await create('text', 'maxViews=3&title=Plans');
    const described = await answer(api('GET', `pastes/${paste.id}`));
    expect(described).toMatchObject({ burn: true, maxViews: 3, title: null });
    expect(described).not.toHaveProperty('viewsUsed');
    expect((await raw(paste)).text).toContain('only 3 times');

    const items = [];
    for (const viewsLeft of [2, 1, 0]) {
      app.pass(MINUTE);
      items.push(now());
      const reply = await reveal(paste, { from: '198.51.100.7' });
      expect([reply.text, reply.headers['x-paste-views-left']]).toEqual(['text', `${viewsLeft}`]);
      expect(await readsOf(paste)).toEqual({ viewsLeft, items });
    }
    expect((await reveal(paste)).json).toMatchObject({ status: 410, reason: 'burned' });
    expect((await sweep(app.services)).erased).toBe(1);
    expect(await readsOf(paste)).toEqual({ viewsLeft: 0, items });
    expect((await app.row(paste)).views).toMatch(/^(?:\d+:[0-9a-f]{16} ?){3}$/);
    expect((await askReads(paste, {})).status).toBe(403);
  });

  test('an account lists those that are used up or expired, with nothing of what they held', async () => {
    const [owner, other] = [await newAccount(), await newAccount()];
    const make = (query) => (app.pass(1), create('text', `title=Plans&${query}`, owner));
    const [used, expired, deleted, active] = [
      await make('maxViews=1'),
      await make('maxViews=5&expires=1h'),
      await make('maxViews=5'),
      await make('maxViews=5'),
    ];
    await make('expires=1h');
    for (const paste of [used, expired, active]) await reveal(paste);
    await answer(api('DELETE', `pastes/${deleted.id}`, undefined, owner), 204);
    const list = async (query, as = owner) =>
      (await answer(api('GET', `pastes?${query}`, undefined, as))).items;

    for (const wait of [HOUR, 8 * DAY]) {
      app.pass(wait);
      await sweep(app.services);
      expect(await list('ended=true')).toMatchObject([
        { id: expired.id, title: null, maxViews: 5, viewsUsed: 1 },
        { id: used.id, title: null, maxViews: 1, viewsUsed: 1 },
      ]);
      expect((await readsOf(expired, owner)).viewsLeft).toBe(0);
    }
    expect(await list('')).toMatchObject([{ id: active.id, title: 'Plans', viewsUsed: 1 }]);
    expect(await list('ended=true', other)).toEqual([]);
  });

  test.each([
    ['is refused', () => vi.spyOn(app.db, 'takeView').mockRejectedValueOnce(new Error('Full'))],
    ['is never acknowledged', () => loseAnswer(app.db, 'takeView')],
  ])('a commit that %s uses none', async (_, breakCommit) => {
    const paste = await create('text', 'maxViews=3');
    for (const viewsLeft of [3, 2, 1]) {
      breakCommit();
      expect((await reveal(paste)).status).toBe(503);
      expect((await readsOf(paste)).viewsLeft).toBe(viewsLeft);
      expect((await reveal(paste)).text).toBe('text');
    }
    expect((await reveal(paste)).status).toBe(410);
  });

  test('a lost view comes back even after another server has used the last', async () => {
    const paste = await app.create('text', { maxViews: '2' });
    loseAnswer(app.db, 'takeView');
    expect(await refusalOf(() => app.reveal(paste))).toBe('fault');
    const first = app.services;
    app.restart();
    expect(await app.reveal(paste)).toBe('text');

    app.services = first;
    expect(await app.reveal(paste)).toBe('text');
    expect(await refusalOf(() => app.reveal(paste))).toBe('gone');
    expect((await readsOf(paste)).items).toHaveLength(2);
  });

  test('a paste that the first release burned shows its one view', async () => {
    const paste = await create('text', 'burn=true');
    const data = { endReason: 'burned', endAttempt: 'an attempt', expiresAt: new Date(app.time) };
    await app.prisma.paste.update({ where: { id: paste.id }, data });
    app.restart({ config: app.services.config });
    expect(await readsOf(paste)).toEqual({ viewsLeft: 0, items: [now()] });
  });

  test.each(['0', '1001', '-1', '2.5', '1e2', 'many', '3&burn=true'])(
    'maxViews=%s is refused',
    async (value) => {
      expect((await post('text', `maxViews=${value}`)).json).toMatchObject({
        status: 400,
        field: 'maxViews',
      });
    },
  );

  test('are not for a live paste or a version, and other pastes record no reads', async () => {
    expect((await api('POST', 'streams?maxViews=2')).json.field).toBe('maxViews');
    const paste = await create('text');
    const edit = await post('more', `revises=${paste.id}&maxViews=2`, byToken(paste));
    expect([edit.status, (await askReads(paste)).status]).toEqual([400, 400]);
  });
});

test("a closed site's calls for makers do not tell a stranger which pastes exist", async () => {
  const [active, used] = [await create('text', 'maxViews=2'), await create('text', 'maxViews=1')];
  await reveal(used);
  configure({ ANONYMOUS_READS: 'false' });
  const guess = byToken({ deleteToken: 'a-guess' });
  for (const call of [
    (id) => askReads({ id }, guess),
    (id) => api('DELETE', `pastes/${id}`, undefined, guess),
    (id) => api('POST', `streams/${id}/end`, undefined, guess),
    (id) => post('more', `revises=${id}`, guess),
  ]) {
    const { status, detail } = (await call('Unknown1')).json;
    expect(status).toBe(403);
    for (const { id } of [active, used])
      expect((await call(id)).json).toMatchObject({ status, detail });
  }
  expect((await readsOf(used)).items).toHaveLength(1);
  await answer(api('DELETE', `pastes/${active.id}`, undefined, byToken(active)), 204);
});
