import { describe, expect, test } from 'vitest';
import { CURL, expectProblem, expectSentence, times, withPassword } from '../support/client';

const TEXT = 'the guarded text';
const TITLE = 'guarded-title.py';
const WITHHELD = { title: null, syntax: null, size: null, sha256: null };

export function guarding({ server, client, domain }) {
  async function expectSealedPage(paste) {
    const { status, headers, text } = await client.page(paste);
    expect([status, headers['cache-control'], headers['x-robots-tag']]).toEqual([
      200,
      'no-store',
      'noindex',
    ]);
    expect(headers['surrogate-key']).toBeUndefined();
    expect(headers['cross-origin-opener-policy']).toBe('same-origin');
    expect(text).not.toContain(TEXT);
    expect(text).not.toContain(TITLE);
  }

  describe('a password paste', () => {
    const right = withPassword('pässwörd 日本');
    const wrong = withPassword('passwörd 日本');
    const create = (options) => client.create(TEXT, { title: TITLE, ...options }, right);

    test('shows nothing without its password', async () => {
      const paste = await create();
      await expectSealedPage(paste);
      expectSentence(await client.raw(paste, right), 401, /curl -X POST -H 'X-Paste-Password/);
      expectSentence(await client.page(paste, CURL), 401, /password/);
      expectProblem(await client.reveal(paste), 401, 'password_required');
      expectProblem(await client.rawLink(paste), 401, 'password_required');
      expect((await client.metadata(paste)).json).toMatchObject({
        ...WITHHELD,
        passwordProtected: true,
      });
    });

    domain.test('refuses a wrong password', async () => {
      const paste = await create();
      for (const call of [client.reveal, client.rawLink, client.metadata]) {
        expectProblem(await call(paste, wrong), 401, 'wrong_password');
      }
    });

    test('opens with its password, however its accents were typed', async () => {
      const paste = await create();
      const reply = await client.reveal(paste, withPassword('pässwörd 日本'.normalize('NFD')));
      expect([reply.text, reply.headers['cache-control']]).toEqual([TEXT, 'no-store']);
      expect(reply.headers['content-security-policy']).toContain('sandbox');
      expect((await client.metadata(paste, right)).json).toMatchObject({ title: TITLE, size: 16 });
    });

    test.each([0, 1025])('cannot have a password of %i bytes', async (length) => {
      expectProblem(
        await client.post(TEXT, {}, withPassword('p'.repeat(length))),
        400,
        'invalid_request',
      );
    });

    test('has a signed link, good for that paste while it lives', async () => {
      const [paste, other] = [await create(), await create()];
      const { url, expiresAt } = (await client.rawLink(paste, right)).json;
      expect(url.startsWith(`${server.contentUrl}/signed/`)).toBe(true);
      expect(Date.parse(expiresAt)).toBeLessThanOrEqual(Date.now() + 60_000);

      const reply = await client.get(url);
      expect([reply.text, reply.headers['cache-control']]).toEqual([TEXT, 'no-store']);
      expect((await client.get(`${url}?download`)).headers['content-disposition']).toContain(TITLE);

      const later = url.replace(`/${Date.parse(expiresAt)}.`, `/${Date.parse(expiresAt) + 1}.`);
      for (const altered of [
        url.replace(paste.id, other.id),
        later,
        url.slice(0, -1),
        `${server.contentUrl}/signed/${paste.id}`,
      ]) {
        expectSentence(await client.get(altered), 403, /not valid/);
      }

      await client.remove(paste);
      expectSentence(await client.get(url), 410, /deleted/);
    });
  });

  describe('a burn paste', () => {
    const create = (headers) => client.create(TEXT, { title: TITLE, burn: 'true' }, headers);

    test('is still unread after link previews and every kind of GET', async () => {
      const paste = await create();
      await expectSealedPage(paste);
      expect(
        (await client.page(paste, { 'User-Agent': 'Slackbot-LinkExpanding 1.0' })).status,
      ).toBe(200);
      expectSentence(await client.raw(paste), 403, /curl -X POST/);
      expectSentence(await client.page(paste, CURL), 403, /only once/);
      expect((await client.send('HEAD', paste.rawUrl)).status).toBe(403);
      expectProblem(
        await client.get(`/api/v1/pastes/${paste.id}/reveal`),
        405,
        'method_not_allowed',
      );
      expectProblem(await client.rawLink(paste), 403, 'reveal_required');
      expect((await client.metadata(paste)).json).toMatchObject({ ...WITHHELD, burn: true });

      const reply = await client.reveal(paste);
      expect(reply.text).toBe(TEXT);
      expect(reply.headers).toMatchObject({
        'cache-control': 'no-store',
        'x-paste-title': TITLE,
        'x-paste-syntax': 'python',
      });

      const again = await client.reveal(paste);
      expectProblem(again, 410, 'gone');
      expect(again.json.reason).toBe('burned');
    });

    domain.test('is not used up by a missing or wrong password', async () => {
      const paste = await create(withPassword('right'));
      expectProblem(await client.reveal(paste), 401, 'password_required');
      expectProblem(await client.reveal(paste, withPassword('wrong')), 401, 'wrong_password');
      expect((await client.metadata(paste, withPassword('right'))).json).toMatchObject(WITHHELD);
      expect((await client.reveal(paste, withPassword('right'))).text).toBe(TEXT);
    });

    domain.test.each([
      ['no password', {}, 5],
      ['a password', withPassword('right'), 1],
    ])('with %s goes to one of 50 racing readers', async (_name, headers, rounds) => {
      for (let round = 0; round < rounds; round++) {
        const paste = await create(headers);
        const replies = await times(50, () => client.reveal(paste, headers));
        expect(replies.filter(({ text }) => text.includes(TEXT))).toHaveLength(1);
        expect(replies.filter(({ status }) => status === 410)).toHaveLength(49);
      }
    });

    domain.test('is either read or deleted when the two race, never both', async () => {
      for (let round = 0; round < 10; round++) {
        const paste = await create();
        const [read, deleted] = await Promise.all([client.reveal(paste), client.remove(paste)]);
        expect(['200 410', '410 204']).toContain(`${read.status} ${deleted.status}`);
      }
    });
  });
}
