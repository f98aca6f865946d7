import { beforeAll, describe, expect, test } from 'vitest';
import { accountsOf, answer, PASSWORD } from '../support/accounts';
import {
  CURL,
  expectProblem,
  expectSentence,
  statusEverywhere,
  times,
  withPassword,
} from '../support/client';

const TEXT = 'the private text';
const TITLE = 'private-title.py';
const idsOf = (pastes) => pastes.map(({ id }) => id);

export function owning({ server, client, domain }) {
  const { newAccount, signIn, describeAccount, reserve, upload, statusAs } = accountsOf({
    server,
    client,
  });
  let owner, stranger;
  const mine = (text, options, headers) =>
    client.create(text, options, { ...owner.headers, ...headers });
  const meetBoth = async () => ([owner, stranger] = await times(2, () => newAccount()));

  describe('a private paste', () => {
    beforeAll(meetBoth);
    const create = (options, headers) =>
      mine(TEXT, { visibility: 'private', title: TITLE, ...options }, headers);

    test('stays out of its page, its raw link and every cache, even once its owner has read it', async () => {
      const paste = await create();
      expect(paste.id).toHaveLength(16);
      const read = await client.reveal(paste, owner.headers);
      expect([read.text, read.headers['cache-control']]).toEqual([TEXT, 'no-store']);
      expect((await answer(client.metadata(paste, owner.headers))).mine).toBe(true);

      for (const as of [await signIn(owner), owner.headers, {}]) {
        for (const form of [{}, { RSC: '1' }]) {
          const { text, headers } = await client.page(paste, { ...as, ...form });
          expect(text).not.toMatch(new RegExp(`${TEXT}|${TITLE}`));
          expect(headers['cache-control']).toContain('no-store');
          expect(headers['surrogate-key']).toBeUndefined();
        }
        for (const form of [{}, { Range: 'bytes=0-3' }, { 'If-None-Match': '*' }]) {
          expectSentence(await client.raw(paste, { ...as, ...form }), 403, /private.*Bearer/);
        }
        expectSentence(await client.page(paste, { ...as, ...CURL }), 403, /private/);
      }
    });

    domain.test(
      'is not opened by its password or delete token, and a stranger cannot burn it',
      async () => {
        const password = withPassword('right');
        const paste = await create({ burn: 'true' }, password);
        const offered = { ...stranger.headers, ...password, 'X-Delete-Token': paste.deleteToken };
        expectProblem(await client.reveal(paste, offered), 403, 'forbidden');
        expectProblem(await client.reveal(paste, owner.headers), 401, 'password_required');
        expect((await client.reveal(paste, { ...owner.headers, ...password })).text).toBe(TEXT);
      },
    );

    test('has a signed link that cannot be altered, moved to another, or used after its end', async () => {
      const [paste, other] = await times(2, () => create());
      const { url, expiresAt } = await answer(client.rawLink(paste, owner.headers));
      const reply = await client.get(url);
      expect([reply.text, reply.headers['cache-control']]).toEqual([TEXT, 'no-store']);

      const until = Date.parse(expiresAt);
      for (const altered of [
        url.replace(paste.id, other.id),
        url.replace(`/${until}.`, `/${until + 1}.`),
        url.replace(`/${until}.`, `/0${until}.`),
        url.replace(/.$/, (last) => (last === 'A' ? 'B' : 'A')),
      ]) {
        expectSentence(await client.get(altered), 403, /not valid/);
      }
      await answer(client.api('DELETE', `pastes/${paste.id}`, owner.headers), 204);
      expectSentence(await client.get(url), 410, /deleted/);
    });

    domain.test('is never linked past its expiry', async () => {
      const paste = await create({ expires: '59s' });
      expect((await answer(client.rawLink(paste, owner.headers))).expiresAt).toBe(paste.expiresAt);
      await client.remove(paste);
    });
  });

  domain.describe('an owner', () => {
    beforeAll(meetBoth);

    test('deletes many at once, and only their own', async () => {
      const [first, second, kept] = await times(3, () => mine('text'));
      const others = [
        await client.create('text'),
        await client.create('text', {}, stranger.headers),
      ];
      expect(await statusEverywhere(client, first)).toEqual([200]);
      const remove = (ids) => client.api('POST', 'account/pastes/delete', owner.headers, { ids });

      const ids = [...idsOf([first, second, first, ...others]), 'Missing1'];
      expect((await answer(remove(ids))).deleted.sort()).toEqual(idsOf([first, second]).sort());
      expect(await statusEverywhere(client, first)).toEqual([410]);
      for (const paste of [kept, ...others]) expect((await client.raw(paste)).status).toBe(200);
      expect(await answer(remove(ids))).toEqual({ deleted: [] });
      expect((await answer(remove(Array(101).fill(kept.id)), 400)).detail).toContain('100');
    });

    test('claims active pastes that are nobody’s, by their delete tokens', async () => {
      const [made, unproven, ended] = await times(3, () => client.create('text'));
      const taken = await client.create('text', {}, stranger.headers);
      await client.remove(ended);
      const pastes = [made, { ...made, id: unproven.id }, ended, taken];
      const claim = ({ headers }) =>
        answer(client.api('POST', 'account/pastes/claim', headers, { pastes }));

      expect(await claim(owner)).toEqual({ claimed: [made.id] });
      expect(await claim(owner)).toEqual({ claimed: [made.id] });
      expect(await claim(stranger)).toEqual({ claimed: [taken.id] });
      expect((await answer(client.metadata(made, owner.headers))).mine).toBe(true);
      expect((await answer(client.metadata(made, stranger.headers))).mine).toBeUndefined();
    });

    test('sets defaults for pastes and files, which an option overrides', async () => {
      const set = (fields) => client.api('PUT', 'account/defaults', owner.headers, fields);
      const termsOf = async (paste) => {
        const { json } = await client.metadata(await paste, owner.headers);
        return [
          json.visibility,
          json.expiresAt && Date.parse(json.expiresAt) - Date.parse(json.createdAt),
        ];
      };

      await answer(set({ expires: '60m', visibility: 'Private' }), 204);
      const { defaults } = await describeAccount(owner.headers);
      expect(defaults).toEqual({ expires: '1h', visibility: 'private' });
      expect(await termsOf(mine('text'))).toEqual(['private', 3_600_000]);
      expect(await termsOf(upload(owner.headers, 'text'))).toEqual(['private', 3_600_000]);
      const chosen = { visibility: 'public', expires: 'never' };
      expect(await termsOf(mine('text', chosen))).toEqual(['public', null]);

      expect((await answer(set({ expires: '1M' }), 400)).field).toBe('expires');
      await answer(set({}), 204);
      expect(await termsOf(mine('text'))).toEqual(['unlisted', 30 * 86_400_000]);
    });

    test('who deletes the account ends its sessions, tokens and pastes, and frees its name', async () => {
      const { username, headers } = owner;
      const cookie = await signIn(owner);
      const pastes = [
        await mine('text', { visibility: 'public' }),
        await upload(headers, 'a file'),
        await mine('text', { visibility: 'private' }),
        await reserve(headers, { size: 4 }),
      ];
      const kept = await client.create('text', {}, stranger.headers);
      expect(await statusEverywhere(client, pastes[0])).toEqual([200]);

      const remove = (password) => client.api('DELETE', 'account', headers, { password });
      expectProblem(await remove(), 401, 'password_required');
      expectProblem(await remove('wrong'), 401, 'wrong_password');
      await answer(remove(PASSWORD), 204);

      expect([await statusAs(cookie), await statusAs(headers)]).toEqual([401, 401]);
      for (const paste of pastes) expect(await statusEverywhere(client, paste)).toEqual([410]);
      expect((await client.raw(kept)).status).toBe(200);
      const successor = await newAccount({ username });
      expect((await describeAccount(successor.headers)).storage.pastes).toBe(0);
    });
  });
}
