import { expect, onTestFinished, test } from 'vitest';
import { connectRedis } from '@/lib/infra/redis/redis';
import { redisCounts } from '@/lib/infra/redis/redis-counts';
import { DAY, HOUR, SECOND } from '@/lib/shared/units/duration';
import { startRedis } from '../../scripts/stack/redis.mjs';
import { answer, newName, PASSWORD, secretOf } from '../support/accounts';
import { callsOn } from '../support/calls';
import { ADMIN, expectProblem, expectSentence, times, withPassword } from '../support/client';
import { has } from '../support/programs';
import { inProcessApp } from '../support/services';

const app = inProcessApp();
const { admin, api, configure, create, newAccount, post, raw, report, reveal, send, statusOf } =
  callsOn(app);
const limit = (env, more) => configure({ RATE_LIMITS: 'on', ...env }, more);
const ELSEWHERE = { from: '192.0.2.2' };

async function inTurn(count, call) {
  const statuses = [];
  for (let at = 0; at < count; at++) statuses.push((await call(at)).status);
  return statuses;
}

const signIn = (username, password, more) =>
  api('POST', 'tokens', { username, password, name: 'a' }, more);

async function reset({ username }, newPassword, more) {
  const token = secretOf(await answer(admin('POST', `users/${username}/reset-link`), 201));
  return api('POST', 'password-resets/complete', { token, newPassword }, more);
}

test('reads are limited by address until the window ends, but not for monitors or the admin token', async () => {
  limit({ RATE_LIMIT_READS: '2/m' });
  const paste = await create('text', '', ELSEWHERE);
  expect((await raw(paste)).headers, 'a cache may keep it').not.toHaveProperty('ratelimit');
  app.pass(20 * SECOND);
  const metadata = (more) => api('GET', `pastes/${paste.id}`, undefined, more);
  expect((await metadata()).headers.ratelimit).toBe('"reads";r=0;t=40');

  const refused = await raw(paste);
  expectSentence(refused, 429, /Try again in 40 s/);
  expect(refused.headers).toMatchObject({
    'retry-after': '40',
    ratelimit: '"reads";r=0;t=40',
    'ratelimit-policy': '"reads";q=2;w=60',
  });
  expectProblem(await metadata(), 429, 'rate_limited');
  expect((await metadata({ headers: ADMIN })).status).toBe(200);
  expect((await send('GET', '/healthz')).status).toBe(200);
  expect(await statusOf(paste, ELSEWHERE)).toBe(200);
  app.pass(40 * SECOND);
  expect(await statusOf(paste)).toBe(200);
});

test('each MiB that an embed reads to find its lines counts as a request', async () => {
  limit({ RATE_LIMIT_READS: '5/m', MAX_ANONYMOUS_BYTES: '3MiB' });
  const { url } = await create(`${'x'.repeat(1023)}\n`.repeat(2100), '', ELSEWHERE);
  const oembed = () => api('GET', `oembed?${new URLSearchParams({ url: `${url}#L2100` })}`);
  expect(await inTurn(3, oembed)).toEqual([200, 200, 429]);
});

test('creates are limited by address, exactly, even when sent at once', async () => {
  limit({ RATE_LIMIT_CREATES: '3/m' });
  expect((await post('text')).headers.ratelimit).toBe('"creates";r=2;t=60');
  const replies = await times(5, () => post('text'));
  expect(replies.map(({ status }) => status).sort()).toEqual([201, 201, 429, 429, 429]);
  expect(await app.prisma.paste.count()).toBe(3);
  await create('text', '', ELSEWHERE);
  await create('text', '', { headers: ADMIN });
});

test('an account’s creates and uploads are limited wherever they come from', async () => {
  limit({ RATE_LIMIT_ACCOUNT_CREATES: '2/d' });
  const { headers } = await newAccount();
  expect(await inTurn(3, (at) => post('text', '', { headers, from: `192.0.2.${at}` }))).toEqual([
    201, 201, 429,
  ]);
  expect((await api('POST', 'uploads', { size: 1 }, { headers })).json.policy).toBe(
    'account-creates',
  );
  app.pass(DAY);
  await create('text', '', { headers });
});

test('only wrong passwords count, by paste and address and then by paste, and burn nothing', async () => {
  limit({ RATE_LIMIT_GUESSES: '2/h', RATE_LIMIT_ALL_GUESSES: '3/h' });
  const right = { headers: withPassword('right') };
  const wrong = { headers: withPassword('wrong') };
  const [paste, other] = [
    await create('text', 'burn=true', right),
    await create('text', '', right),
  ];
  expect(await inTurn(4, () => reveal(other, right))).toEqual([200, 200, 200, 200]);

  const guesses = await times(4, () => reveal(paste, wrong));
  expect(guesses.map(({ status }) => status).sort()).toEqual([401, 401, 429, 429]);
  expect((await reveal(paste, right)).json.policy).toBe('guesses');
  expect((await reveal(other, right)).status).toBe(200);
  expect((await reveal(paste, { ...wrong, ...ELSEWHERE })).status).toBe(401);
  expect((await reveal(paste, { ...right, ...ELSEWHERE })).json.policy).toBe('all-guesses');
  app.pass(HOUR);
  expect((await reveal(paste, right)).text).toBe('text');

  const headers = { 'X-Delete-Token': other.deleteToken };
  const version = await create('edited', `revises=${other.id}`, { headers });
  expect(await inTurn(3, (at) => reveal(at % 2 ? version : other, wrong))).toEqual([401, 401, 429]);
  expect((await reveal(version, wrong)).status, 'versions share the limit').toBe(429);
});

test('failed sign-ins are limited by account, and by address', async () => {
  limit({ RATE_LIMIT_GUESSES: '1/h', RATE_LIMIT_SIGN_INS: '3/h' });
  const { username } = await newAccount();
  expect(await inTurn(2, () => signIn(username.toUpperCase(), 'not the one'))).toEqual([401, 429]);
  expect((await signIn(username, PASSWORD)).json.policy).toBe('guesses');
  expect(await inTurn(3, () => signIn(newName(), PASSWORD))).toEqual([401, 401, 429]);
  expect((await signIn(username, PASSWORD, ELSEWHERE)).status).toBe(201);
});

test('a reset lifts the lockout of its own account, and nothing else gives more guesses', async () => {
  limit({ RATE_LIMIT_GUESSES: '1/h', RATE_LIMIT_ALL_GUESSES: '1/h', RATE_LIMIT_SIGN_INS: '3/h' });
  const [own, other] = [await newAccount(), await newAccount()];
  for (const { username } of [own, other]) await answer(signIn(username, 'wrong'), 401);
  for (const banned of [true, false])
    await answer(admin('PATCH', `users/${own.username}`, { banned }));
  expect((await signIn(own.username, PASSWORD, ELSEWHERE)).json.policy).toBe('all-guesses');

  await answer(reset(own, 'a new password'));
  await answer(signIn(own.username, 'a new password'), 201);
  expect((await signIn(other.username, PASSWORD)).json.policy).toBe('guesses');
  await answer(signIn(own.username, 'wrong'), 401);
  await answer(reset(own, 'a third password'));
  expect((await signIn(newName(), PASSWORD)).json.policy).toBe('sign-ins');
});

test('a reset signs in a page of the site, even from an IP address that may not sign in', async () => {
  limit({ RATE_LIMIT_SIGN_INS: '1/h' });
  const account = await newAccount();
  expect(await inTurn(2, () => signIn(account.username, 'wrong'))).toEqual([401, 429]);
  const cookieFor = async (headers) =>
    (await reset(account, PASSWORD, { headers })).headers['set-cookie'];
  const ownPage = { Origin: app.services.config.siteUrl };

  const headers = { Cookie: (await cookieFor(ownPage)).split(';')[0] };
  expect((await api('GET', 'account', undefined, { headers })).json.username).toBe(
    account.username,
  );
  expect(await cookieFor({})).toBeUndefined();
  expect(await cookieFor({ Origin: 'https://else.test' })).toBeUndefined();
  await answer(admin('PATCH', `users/${account.username}`, { banned: true }));
  expect(await cookieFor(ownPage)).toBeUndefined();
});

test('an email in place of a username is not counted, and gets one answer whoever has it', async () => {
  limit({ RATE_LIMIT_SIGN_INS: '1/h' });
  const fields = { username: newName(), password: PASSWORD, email: 'ada@mail.test' };
  await answer(api('POST', 'accounts', fields), 201);
  for (const email of [fields.email, 'nobody@mail.test']) {
    const { detail } = await answer(signIn(email, PASSWORD), 401);
    expect(detail).toBe('Sign in with your username, not your email.');
  }
  await answer(signIn(fields.username, PASSWORD), 201);
});

test('a valid invitation is outside the limit on sign-ups, and a used one is not', async () => {
  limit({ RATE_LIMIT_SIGN_UPS: '1/h' });
  const invites = await times(3, async () => secretOf(await answer(admin('POST', 'invites'), 201)));
  const join = (invite) =>
    api('POST', 'accounts', { username: newName(), password: PASSWORD, invite });
  const statuses = await inTurn(5, (at) => join(invites[[0, 1, 0, 0, 2][at]]));
  expect(statuses).toEqual([201, 201, 403, 429, 201]);
});

test('sign-ups and reports are limited by address', async () => {
  limit({ RATE_LIMIT_SIGN_UPS: '1/h', RATE_LIMIT_REPORTS: '2/h' });
  const join = (more) => api('POST', 'accounts', { username: newName(), password: PASSWORD }, more);
  expect(await inTurn(2, () => join())).toEqual([201, 429]);
  expect((await api('POST', 'password-resets', { login: 'ada' })).json.policy).toBe('sign-ups');
  expect((await join({ headers: ADMIN })).status).toBe(201);
  const paste = await create('text');
  expect(await inTurn(3, () => report(paste))).toEqual([202, 202, 429]);
});

test('an anonymous paste has only so much traffic, and one address a tenth of it', async () => {
  limit({ RATE_LIMIT_TRAFFIC: '1000/d' });
  const text = 'x'.repeat(100);
  const [paste, owned] = [await create(text), await create(text, '', await newAccount())];
  expect(await inTurn(12, () => raw(paste))).toEqual([200, ...Array(11).fill(429)]);
  expect(await inTurn(10, (at) => raw(paste, { from: `198.51.100.${at}` }))).toEqual([
    ...Array(9).fill(200),
    429,
  ]);
  expect((await reveal(paste, ELSEWHERE)).json.policy).toBe('traffic');
  expect((await send('GET', `/documents/${paste.id}`, ELSEWHERE)).status).toBe(429);
  expect(await inTurn(11, () => raw(owned))).toEqual(Array(11).fill(200));
  app.pass(DAY);
  expect(await statusOf(paste)).toBe(200);
});

test.runIf(has('redis-server'))(
  'instances share counts through Redis; without it, reads go through and writes keep a local budget',
  async () => {
    const server = await startRedis(`${app.dataDir}/redis`);
    const redis = connectRedis({ urls: [server.url] }).on('error', () => {});
    onTestFinished(() => (redis.disconnect(), server.stop()));
    await expect.poll(() => redis.status).toBe('ready');
    const instances = [0, 1].map(() => {
      limit(
        { RATE_LIMIT_CREATES: '3/h', RATE_LIMIT_READS: '10/h', RATE_LIMIT_GUESSES: '1/h' },
        { sharedAdd: redisCounts(redis, 'test', 'secret') },
      );
      return app.services;
    });
    /** Redis answers in order, so the ping waits for a count that was sent in the background. */
    const on = (at, call) => (
      (app.services = instances[at % 2]),
      call().finally(() => redis.ping().catch(() => {}))
    );
    const served = (statuses) => statuses.filter((status) => status < 400).length;

    const paste = await create('text', '', { from: '192.0.2.3' });
    expect(await inTurn(5, (at) => on(at, () => post('text')))).toEqual([201, 201, 201, 429, 429]);
    const reads = await inTurn(16, (at) => on(at, () => raw(paste, ELSEWHERE)));
    expect(served(reads), 'an instance may be one behind').toBeOneOf([10, 11]);
    expect((await redis.keys('*')).join()).toMatch(/^(?:test:count:\w+:[\w-]{22},?)+$/);

    const [account, guesser] = [await newAccount(), { from: '192.0.2.5' }];
    const tryOn = (at, password) => on(at, () => signIn(account.username, password, guesser));
    expect(await inTurn(2, (at) => tryOn(at, 'wrong'))).toEqual([401, 429]);
    await answer(on(0, () => reset(account, 'a new password', guesser)));
    expect(await inTurn(2, (at) => tryOn(at, 'a new password'))).toEqual([201, 201]);

    await server.stop();
    await expect.poll(() => redis.status).not.toBe('ready');
    const late = { from: '192.0.2.4' };
    expect(await inTurn(4, () => on(0, () => post('text', '', late)))).toEqual([
      201, 201, 201, 429,
    ]);
    expect(served(await inTurn(20, () => on(0, () => raw(paste, late))))).toBe(20);

    await server.start();
    await expect.poll(async () => (await on(0, () => raw(paste, late))).status).toBe(429);
  },
);
