import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { accountsOf, answer, newName, PASSWORD, secretOf } from '../support/accounts';
import { ADMIN, clientOf, expectProblem, times } from '../support/client';

const HTML = expect.stringMatching(/^text\/html/);

const signUpOn = (client, fields, headers = {}) =>
  client.api('POST', 'accounts', headers, { username: newName(), password: PASSWORD, ...fields });

export function signingUp({ server, client, start, domain }) {
  describe('signing up', () => {
    const { newAccount, newToken, changeUser, describeAccount } = accountsOf({ server, client });

    /** Plain `next start` redirects once. */
    async function follow(path) {
      const reply = await client.get(path);
      return reply.status === 307 ? client.get(reply.headers.location) : reply;
    }

    test('makes an ordinary user, whose name is theirs in any case', async () => {
      const username = newName();
      const password = 'pässwörd 日本';
      const fields = { username: ` ${username.toUpperCase()}`, password, email: 'Me@Example.test' };
      expect(await answer(signUpOn(client, fields), 201)).toEqual({
        id: expect.any(String),
        username,
        role: 'user',
        banned: false,
        createdAt: expect.any(String),
      });
      expectProblem(await signUpOn(client, { username }), 409, 'username_taken');

      const { headers } = await newToken({ username, password: password.normalize('NFD') });
      expect(await describeAccount(headers)).toMatchObject({
        username,
        email: 'me@example.test',
        hasPassword: true,
        providers: [],
        storage: { pastes: 0, usedBytes: 0, quotaBytes: 2 ** 30 },
      });
    });

    test('gives a page and its calls to a name with an ending that Next has a use for', async () => {
      const { username: bare } = await newAccount();
      for (const ending of ['.rsc', '.segment.rsc', '.json']) {
        const username = bare + ending;
        await answer(signUpOn(client, { username }), 201);
        const page = await follow(`/u/${username}?from=a.rsc`);
        expect([page.status, page.headers['content-type']]).toEqual([200, HTML]);
        expect(page.text).toContain(`<title>Pastes by ${username}`);
        expect((await changeUser({ username }, { banned: true })).username).toBe(username);
        await answer(client.api('GET', `users/${username}/pastes`), 404);
      }
      for (const path of [`/u/${bare}.rsc`, '/share/a.rsc']) {
        expect((await follow(path)).headers['content-type'], path).toEqual(HTML);
      }
    });

    domain.test('gives a name to one of those who race for it', async () => {
      const username = newName();
      const replies = await times(4, () => signUpOn(client, { username }));
      expect(replies.map(({ status }) => status).sort()).toEqual([201, 409, 409, 409]);
    });

    domain.test.each([
      [{ username: 'a' }, 'username', /2 to 39/],
      [{ username: 'x'.repeat(40) }, 'username', /2 to 39/],
      [{ username: 'аdmin' }, 'username', /letters, digits/],
      [{ username: undefined }, 'username', /text/],
      [{ password: 'seven77' }, 'password', /8 characters/],
      [{ password: 'é'.repeat(513) }, 'password', /1024 bytes/],
      [{ email: 'a@b.test\r\nBcc: c@d.test' }, 'email', /email address/],
      [{ role: 'admin' }, 'role', /unknown field/],
    ])('is refused by field (%#)', async (fields, field, advice) => {
      const reply = await signUpOn(client, fields);
      expectProblem(reply, 400, 'invalid_request');
      expect(reply.json).toMatchObject({ field, detail: expect.stringMatching(advice) });
    });

    test('takes JSON as PowerShell saves it, and refuses what is not JSON or is too long', async () => {
      const send = (body) => client.send('POST', '/api/v1/accounts', {}, body);
      const text = `\ufeff${JSON.stringify({ username: newName(), password: PASSWORD })}\r\n`;
      await answer(send(Buffer.from(text, 'utf16le')), 201);
      for (const body of ['username=a', '[]', 'null', '{"a":']) {
        expect((await answer(send(body), 400)).field).toBe('body');
      }
      expect((await answer(send(' '.repeat(32 * 1024 + 1)), 413)).limit).toBe(32 * 1024);
    });
  });

  domain.describe('a new site for invited accounts only, with 1000 bytes each', () => {
    const site = {};
    const visitor = clientOf(site);
    const accounts = accountsOf({ server: site, client: visitor });
    const invite = async () =>
      secretOf(await answer(visitor.api('POST', 'admin/invites', ADMIN), 201));

    beforeAll(async () => {
      const env = { SIGNUP: 'invite', ANONYMOUS_PASTES: 'false', ACCOUNT_QUOTA: '1000' };
      Object.assign(site, await start(env));
    });
    afterAll(() => site.stop());

    test('makes an admin by the link that it prints, once, and not by being first', async () => {
      expect((await answer(signUpOn(visitor, { invite: await invite() }), 201)).role).toBe('user');

      await expect.poll(site.output).toMatch(/\/setup#\S+\n/);
      const [, secret] = /\/setup#(\S+)/.exec(site.output());
      expect(site.log()).not.toContain(secret);
      const replies = await times(3, () => signUpOn(visitor, { invite: secret }));
      const outcomes = replies.map(({ json }) => json.role ?? json.code);
      expect(outcomes.sort()).toEqual(['admin', 'forbidden', 'forbidden']);
    });

    test('admits one person by each invitation, which a taken name does not use up', async () => {
      expect((await answer(signUpOn(visitor), 403)).detail).toContain('invitation');
      expectProblem(await signUpOn(visitor, { invite: 'made-up' }), 403, 'forbidden');

      const { username } = await accounts.newAccount();
      const secret = await invite();
      await answer(signUpOn(visitor, { username, invite: secret }), 409);
      await answer(signUpOn(visitor, { invite: secret }), 201);
      expectProblem(await signUpOn(visitor, { invite: secret }), 403, 'forbidden');
    });

    test('takes pastes from accounts alone, by every door, and lets anyone read', async () => {
      const Origin = site.siteUrl;
      const type = { 'Content-Type': 'application/x-www-form-urlencoded' };
      const form = (headers) => visitor.send('POST', '/new', { ...type, ...headers }, 'text=typed');
      const before = await visitor.countBodies();

      expectProblem(await visitor.post('text'), 401, 'unauthenticated');
      await answer(visitor.send('POST', `${site.contentUrl}/api/v1/pastes`, {}, 'text'), 401);
      await answer(visitor.api('POST', 'uploads', {}, { size: 4 }), 401);
      await answer(visitor.send('POST', '/documents', {}, 'text'), 401);
      const fields = 'api_option=paste&api_paste_code=a';
      expect((await visitor.send('POST', '/api/api_post.php', type, fields)).text).toMatch(
        /^Bad API request.*only from accounts/,
      );
      const refusal = await form({ Origin });
      expect(refusal.status).toBe(401);
      expect(refusal.text).toMatch(/only from accounts[^]*typed/);
      expect(await visitor.countBodies()).toBe(before);

      const account = await accounts.newAccount();
      expect((await form(await accounts.signIn(account))).status).toBe(303);
      const paste = await visitor.create('for all', {}, account.headers);
      expect((await visitor.raw(paste)).text).toBe('for all');
    });

    test('holds an account to its quota however many creates race, and gives room back', async () => {
      const { headers } = await accounts.newAccount();
      const replies = await times(30, () => visitor.post('x'.repeat(100), {}, headers));
      const made = replies.filter(({ status }) => status === 201);
      expect(made).toHaveLength(10);
      for (const reply of replies.filter((one) => !made.includes(one))) {
        expectProblem(reply, 413, 'quota_exceeded');
      }
      const { storage } = await accounts.describeAccount(headers);
      expect(storage).toEqual({ pastes: 10, usedBytes: 1000, quotaBytes: 1000 });

      await visitor.remove(made[0].json);
      const refused = await visitor.api('POST', 'uploads', headers, { size: 101 });
      expectProblem(refused, 413, 'quota_exceeded');
      const reserved = await accounts.reserve(headers, { size: 100 });
      expectProblem(await visitor.post('x', {}, headers), 413, 'quota_exceeded');
      await visitor.remove(reserved);
      await visitor.create('x'.repeat(100), {}, headers);
    });

    test('claims none of a batch that would not fit', async () => {
      const { headers } = await accounts.newAccount();
      const pastes = await times(2, () => visitor.create('x'.repeat(600), {}, ADMIN));
      const claim = (some) =>
        visitor.api('POST', 'account/pastes/claim', headers, { pastes: some });
      expectProblem(await claim(pastes), 413, 'quota_exceeded');
      expect((await accounts.describeAccount(headers)).storage.pastes).toBe(0);
      expect(await answer(claim([pastes[1]]))).toEqual({ claimed: [pastes[1].id] });
    });
  });
}
