import { beforeAll, describe, expect, test } from 'vitest';
import { accountsOf, answer, PASSWORD, secretOf, putFile } from '../support/accounts';
import { ADMIN, expectProblem, times } from '../support/client';

const NEW_PASSWORD = 'another password';

export function authenticating({ server, client, domain }) {
  const { newAccount, newToken, signIn, changeUser, statusAs, reserve, complete } = accountsOf({
    server,
    client,
  });

  domain.describe('a token', () => {
    let account;
    beforeAll(async () => (account = await newAccount()));
    const listed = async ({ id }) =>
      (await answer(client.api('GET', 'tokens', account.headers))).items.find(
        (item) => item.id === id,
      );

    test('is shown once, and listed with its last use', async () => {
      const { token, headers, ...summary } = await newToken(account, { name: 'CI <b>日本' });
      expect(token).toMatch(/^pastewell_[\w-]{43}$/);
      expect(summary).toMatchObject({ name: 'CI <b>日本', expiresAt: null, lastUsedAt: null });
      expect(await listed(summary)).toEqual(summary);

      const before = Date.now();
      expect(await statusAs(headers)).toBe(200);
      expect(Date.parse((await listed(summary)).lastUsedAt)).toBeGreaterThanOrEqual(before);
      expect(server.output()).not.toContain(token);
    });

    test('needs the right password, and a name', async () => {
      const ask = (fields) =>
        client.api('POST', 'tokens', {}, { username: account.username, name: 'a', ...fields });
      for (const wrong of [{}, { password: 'wrong' }, { username: 'nobody', password: PASSWORD }]) {
        expectProblem(await ask(wrong), 401, 'unauthenticated');
      }
      for (const name of [' ', 'a\nb', 'x'.repeat(101)]) {
        expect((await answer(ask({ password: PASSWORD, name }), 400)).field).toBe('name');
      }
    });

    test('stops at its expiry', async () => {
      const { headers, createdAt, expiresAt } = await newToken(account, { expires: '1s' });
      expect(Date.parse(expiresAt) - Date.parse(createdAt)).toBe(1000);
      await expect.poll(() => statusAs(headers)).toBe(401);
      expect(Date.now()).toBeGreaterThanOrEqual(Date.parse(expiresAt));
    });

    test('that is read-only burns nothing, and can revoke only itself', async () => {
      const { id, headers } = await newToken(account, { readOnly: true });
      const paste = await client.create('once', { burn: 'true' }, account.headers);
      expectProblem(await client.reveal(paste, headers), 403, 'forbidden');
      expect((await client.reveal(paste, account.headers)).text).toBe('once');

      await answer(client.api('DELETE', `tokens/${id}`, headers), 204);
      expectProblem(await client.post('text', {}, headers), 401, 'unauthenticated');
      expect(await listed({ id })).toBeUndefined();
      expectProblem(await client.api('DELETE', `tokens/${id}`, account.headers), 404, 'not_found');
    });

    test('that is create-only needs a delete token to touch a paste again', async () => {
      const { id, headers } = await newToken(account, { createOnly: true });
      expect(await listed({ id })).toMatchObject({ createOnly: true, readOnly: false });
      const proving = ({ deleteToken }) => ({ ...headers, 'X-Delete-Token': deleteToken });

      const paste = await client.create('mine', { visibility: 'private' }, headers);
      expect((await client.reveal(paste, account.headers)).text).toBe('mine');
      expectProblem(await client.reveal(paste, proving(paste)), 403, 'forbidden');
      expectProblem(await client.post('edit', { revises: paste.id }, headers), 403, 'forbidden');
      await client.create('edit', { revises: paste.id }, proving(paste));

      const file = await reserve(headers, { size: 6, visibility: 'private' });
      await putFile(file, 'a file');
      for (const made of [file, paste])
        expectProblem(await complete(headers, made), 403, 'forbidden');
      await answer(complete(proving(file), file));

      const idAs = async (caller) =>
        (await client.create('text', {}, { ...caller, 'Idempotency-Key': `a-key-for-${id}` })).id;
      const [owners, its] = [await idAs(account.headers), await idAs(headers)];
      expect([its === owners, await idAs(headers)]).toEqual([false, its]);

      const { username } = account;
      const both = { username, password: PASSWORD, name: 'a', readOnly: true, createOnly: true };
      expect((await answer(client.api('POST', 'tokens', {}, both), 400)).field).toBe('createOnly');
    });

    test('gives an idempotency key a scope of its own', async () => {
      const key = { 'Idempotency-Key': `one-key-for-${account.username}` };
      const idAs = async (headers) => (await client.create('text', {}, { ...key, ...headers })).id;
      expect(await idAs(account.headers)).toBe(await idAs((await newToken(account)).headers));
      expect(await idAs(account.headers)).not.toBe(await idAs({}));
    });
  });

  describe('the session cookie', () => {
    let cookie;
    beforeAll(async () => (cookie = await signIn(await newAccount())));

    test('does not open MCP, as a token does', async () => {
      const params = { name: 'create_paste', arguments: { content: '日本' } };
      const body = JSON.stringify({ jsonrpc: '2.0', id: 1, method: 'tools/call', params });
      const asMcp = {
        Accept: 'application/json, text/event-stream',
        'Content-Type': 'application/json',
      };
      const callAs = (headers) => client.send('POST', '/api/mcp', { ...asMcp, ...headers }, body);
      await answer(callAs(cookie), 401);
      const { result } = await answer(callAs(ADMIN));
      expect((await client.raw(result.structuredContent)).text).toBe('日本');
    });

    test('changes nothing from another origin, or from none', async () => {
      const { Cookie } = cookie;
      const origins = [
        'https://else.test',
        'null',
        server.contentUrl,
        `${server.siteUrl}.else.test`,
      ];
      for (const from of [
        ...origins.map((Origin) => ({ Origin })),
        { 'Sec-Fetch-Site': 'cross-site' },
        { 'Sec-Fetch-Site': 'same-site' },
        {},
      ]) {
        expectProblem(await client.post('text', {}, { Cookie, ...from }), 403, 'forbidden');
      }
      const { json, headers } = await client.api('GET', 'pastes', { Cookie, Origin: origins[0] });
      expect([json.items, headers['access-control-allow-credentials']]).toEqual([[], undefined]);
      await client.create('text', {}, cookie);
    });

    test('means nothing to the content host', async () => {
      const { status } = await client.get(`${server.contentUrl}/api/v1/account`, cookie);
      expect([401, 404]).toContain(status);
    });
  });

  test('a sign-in returns to a page of this site, whatever it is told', async () => {
    const { username, password } = await newAccount();
    const csrf = await client.get('/api/auth/csrf');
    const csrfCookie = csrf.headers['set-cookie'].find((line) => /csrf/.test(line)).split(';')[0];
    const form = { Origin: server.siteUrl, 'Content-Type': 'application/x-www-form-urlencoded' };

    async function returnsTo({ cookie = '', query = '', field = '' }) {
      const headers = { ...form, Cookie: `${cookie}; ${csrfCookie}` };
      expect((await client.get(`/api/auth/session?${query}`, headers)).status).toBe(200);
      const body = `${new URLSearchParams({ username, password, ...csrf.json })}&${field}`;
      const reply = await client.send(
        'POST',
        `/api/auth/callback/credentials?${query}`,
        headers,
        body,
      );
      expect(reply.headers['set-cookie'].join()).toMatch(/pastewell\.session=[^;]/);
      return reply.headers.location;
    }

    for (const [asked, path] of [
      ['/settings#providers', '/settings#providers'],
      ['/日本', '/%E6%97%A5%E6%9C%AC'],
      ['x', '/x'],
      ['http://[', '/'],
      ['//else.test', '/'],
      [`blob:${server.siteUrl}/a`, '/'],
    ]) {
      const value = encodeURIComponent(asked);
      for (const way of [
        { cookie: `authjs.callback-url=${value}; __Secure-authjs.callback-url=${value}` },
        { query: `callbackUrl=${value}` },
        { field: `callbackUrl=${value}` },
      ])
        expect(await returnsTo(way), JSON.stringify(way)).toBe(server.siteUrl + path);
    }
  });

  describe('sessions end', () => {
    test('with a new password, which needs the old one and leaves tokens alone', async () => {
      const account = await newAccount();
      const [here, elsewhere] = await times(2, () => signIn(account));
      const change = (password) =>
        client.api('PUT', 'account/password', here, { password, newPassword: NEW_PASSWORD });
      expectProblem(await change(), 401, 'password_required');
      expectProblem(await change('wrong'), 401, 'wrong_password');
      expect(await statusAs(elsewhere)).toBe(200);

      const { status, headers } = await change(PASSWORD);
      expect([status, headers['set-cookie']]).toEqual([204, [expect.stringMatching(/Max-Age=0/)]]);
      const callers = [here, elsewhere, account.headers];
      expect(await Promise.all(callers.map(statusAs))).toEqual([401, 401, 200]);
      // Someone who believes they are signed in is not given an anonymous paste.
      expectProblem(await client.post('text', {}, elsewhere), 401, 'unauthenticated');
      expect(await signIn(account)).toBeNull();
      expect(await statusAs(await signIn({ ...account, password: NEW_PASSWORD }))).toBe(200);
    });

    domain.test('with a ban, and lifting it brings back only the tokens', async () => {
      const account = await newAccount();
      const { username, password, headers } = account;
      const cookie = await signIn(account);
      expect((await changeUser(account, { banned: true })).banned).toBe(true);

      expect(await statusAs(cookie)).toBe(401);
      expect(await signIn(account)).toBeNull();
      expectProblem(await client.post('text', {}, headers), 403, 'blocked');
      const asked = await client.api('POST', 'tokens', {}, { username, password, name: 'a' });
      expectProblem(asked, 403, 'blocked');
      expectProblem(await client.api('GET', `users/${username}/pastes`), 404, 'not_found');

      await changeUser(account, { banned: false });
      expect([await statusAs(cookie), await statusAs(headers)]).toEqual([401, 200]);
    });

    domain.test('with a reset link, which works once and voids any other', async () => {
      const account = await newAccount();
      const cookie = await signIn(account);
      const [link, other] = await times(2, () =>
        answer(client.api('POST', `admin/users/${account.username}/reset-link`, ADMIN), 201),
      );
      expect(link.url).toBe(`${server.siteUrl}/reset#${secretOf(link)}`);
      const use = (which, newPassword = NEW_PASSWORD) =>
        client.api('POST', 'password-resets/complete', {}, { token: secretOf(which), newPassword });

      expectProblem(await use(link, 'short'), 400, 'invalid_request');
      expectProblem(
        await use(await answer(client.api('POST', 'admin/invites', ADMIN), 201)),
        403,
        'forbidden',
      );
      expect(await statusAs(cookie)).toBe(200);

      const replies = await times(3, () => use(link));
      expect(replies.map(({ status }) => status).sort()).toEqual([200, 403, 403]);
      expectProblem(await use(other), 403, 'forbidden');
      expect(await statusAs(cookie)).toBe(401);
      expect(await signIn(account)).toBeNull();
      await newToken({ ...account, password: NEW_PASSWORD });
    });
  });

  domain.test(
    'a moderator cannot ban their equal, nobody can change themselves, and a role goes at once',
    async () => {
      const [moderator, admin] = await times(2, (at) =>
        newAccount({ role: ['moderator', 'admin'][at] }),
      );
      const change = async (by, { username }, fields) =>
        (await client.api('PATCH', `admin/users/${username}`, by.headers, fields)).status;

      expect(await change(moderator, admin, { banned: true })).toBe(403);
      expect(await change(moderator, moderator, { role: 'admin' })).toBe(403);
      expect(await change(admin, admin, { role: 'user' })).toBe(403);
      expect(await change(admin, { username: 'nobody' }, { banned: true })).toBe(404);
      await changeUser(admin, { role: 'moderator' });
      expect(await change(admin, moderator, { banned: true })).toBe(403);
    },
  );
}
