import { randomUUID } from 'node:crypto';
import { describe, expect, test } from 'vitest';
import { encryptPaste } from '@/lib/shared/encryption/encryption';
import { accountsOf, answer } from '../support/accounts';
import {
  ADMIN,
  CURL,
  expectProblem,
  statusEverywhere,
  times,
  withPassword,
} from '../support/client';

const tokenOf = ({ deleteToken }) => ({ 'X-Delete-Token': deleteToken });

export function versions({ server, client, domain }) {
  const { newAccount, describeAccount } = accountsOf({ server, client });
  const tryRevising = (base, text, options = {}, headers = tokenOf(base)) =>
    client.post(text, { revises: base.id, ...options }, headers);
  const revise = (...given) => answer(tryRevising(...given), 201);
  const listed = async ({ id }, headers) =>
    (await answer(client.api('GET', `pastes/${id}/versions`, headers))).items;
  const deleteOnly = (paste, headers = tokenOf(paste)) =>
    answer(client.api('DELETE', `pastes/${paste.id}?only=true`, headers), 204);
  const leadsTo = async ({ id }) => (await client.get(`/latest/${id}`)).headers.location;

  async function three(options, headers) {
    const first = await client.create('one', options, headers);
    const second = await revise(first, 'two');
    return [first, second, await revise(second, 'three', { title: 'Third' })];
  }

  describe('an edit', () => {
    test('is a new paste on the same terms, and the old bytes stay', async () => {
      const all = await three({ expires: '1h', visibility: 'public' });
      const [first, , third] = all;
      expect((await client.raw(first)).text).toBe('one');
      expect((await client.raw(third)).text).toBe('three');
      const { expiresAt } = first;
      expect(await listed(first)).toMatchObject(
        all.map(({ id }, at) => ({ id, revision: at + 1, visibility: 'public', expiresAt })),
      );
      expect(await answer(client.metadata(first))).toMatchObject({
        superseded: true,
        latestId: third.id,
        versionCount: 3,
      });
      expect((await listed(third)).map(({ firstId }) => firstId)).toEqual([
        undefined,
        first.id,
        first.id,
      ]);
      expect((await answer(client.metadata(third))).firstId).toBe(first.id);
      expect(await leadsTo(first)).toBe(`${third.url}?from=${first.id}`);
      expect(await leadsTo(third)).toBe(`${third.url}?pinned`);
    });

    test('reaches the old page, however warm it was, and a delete reaches every page', async () => {
      const first = await client.create('one');
      const isMarked = async () => (await client.page(first)).text.includes('"superseded":true');
      expect([await isMarked(), await isMarked()]).toEqual([false, false]);
      if (server.varnish)
        expect((await client.page(first)).headers['cache-status']).toBe('Varnish; hit');
      const second = await revise(first, 'two');
      // Sooner than the cached page would run out.
      await expect.poll(isMarked, { timeout: 40_000 }).toBe(true);

      for (const each of [first, second])
        expect(await statusEverywhere(client, each)).toEqual([200]);
      await answer(client.remove({ ...first, id: second.id }), 204);
      for (const each of [first, second])
        expect(await statusEverywhere(client, each)).toEqual([410]);
    });

    domain.test('is only for its maker, and only on the same terms', async () => {
      const paste = await client.create('one', { expires: '1h' }, withPassword('open'));
      const stranger = [{}, tokenOf(await client.create('other')), withPassword('open')];
      for (const headers of stranger)
        expectProblem(await tryRevising(paste, 'two', {}, headers), 403, 'forbidden');
      for (const options of [{ visibility: 'public' }, { expires: '2h' }, { burn: 'true' }])
        expectProblem(await tryRevising(paste, 'two', options), 400, 'invalid_request');
      const withOther = { ...tokenOf(paste), ...withPassword('other') };
      expectProblem(await tryRevising(paste, 'two', {}, withOther), 400, 'invalid_request');
      const burning = await client.create('one', { burn: 'true' });
      expectProblem(await tryRevising(burning, 'two'), 400, 'invalid_request');

      const second = await revise(paste, 'two', { expires: '1h', visibility: 'unlisted' });
      expect((await client.raw(second)).status).toBe(401);
      expect((await client.reveal(second, withPassword('open'))).text).toBe('two');
      expectProblem(
        await client.api('GET', `pastes/${paste.id}/versions`),
        401,
        'password_required',
      );
      expect(await listed(paste, withPassword('open'))).toMatchObject([{ size: 3 }, { size: 3 }]);
    });

    domain.test('of an encrypted paste keeps its key', async () => {
      const details = { title: null, syntax: null, charset: 'utf-8', bytes: Buffer.from('text') };
      const [encrypted, { key, envelope }] = [{ encrypted: 'true' }, await encryptPaste(details)];
      const paste = await client.create(envelope, encrypted);
      const otherKey = (await encryptPaste(details)).envelope;
      expectProblem(await tryRevising(paste, otherKey, encrypted), 400, 'invalid_request');
      expectProblem(await tryRevising(paste, 'in the clear'), 400, 'invalid_request');
      await revise(paste, (await encryptPaste(details, key)).envelope, encrypted);
    });

    domain.test('has one winner among rivals, and its retry is no conflict', async () => {
      const first = await client.create('one');
      const keys = await times(8, () => ({ ...tokenOf(first), 'Idempotency-Key': randomUUID() }));
      const tryAll = () => times(8, (at) => tryRevising(first, `edit ${at}`, {}, keys[at]));
      const [replies, again] = [await tryAll(), await tryAll()];
      const [winner, ...others] = replies.filter(({ status }) => status === 201);
      expect(others).toEqual([]);
      for (const loser of replies.filter((reply) => reply !== winner)) {
        expectProblem(loser, 409, 'conflict');
        expect(loser.json.latestId).toBe(winner.json.id);
      }
      expect(again.map(({ json }) => json)).toEqual(replies.map(({ json }) => json));
      expect(await listed(first)).toHaveLength(2);
    });

    domain.test('that races a delete leaves no version behind', async () => {
      await times(6, async (at) => {
        const first = await client.create('one');
        const base = at % 2 ? first : await revise(first, 'two');
        const [edit] = await Promise.all([
          tryRevising(base, 'late'),
          answer(client.remove(first), 204),
        ]);
        const last = edit.status === 201 ? await client.metadata(edit.json) : edit;
        expectProblem(last, 410, 'gone');
      });
    });
  });

  test('the page that compares is never cached, and holds nothing of either paste', async () => {
    const [burning, plain] = [
      await client.create('telltale', { burn: 'true' }),
      await client.create('telltale'),
    ];
    const { status, headers, text } = await client.get(`${burning.url}/compare/${plain.id}`);
    expect([status, headers['cache-control']]).toEqual([200, 'no-store']);
    expect(text).not.toContain('telltale');
    expect((await client.reveal(burning)).text).toBe('telltale');
  });

  domain.describe('one version', () => {
    test('can be deleted alone, and its link and token still lead to the rest', async () => {
      const [first, second, third] = await three();
      const misspelt = await client.api('DELETE', `pastes/${first.id}?onyl=true`, tokenOf(first));
      expectProblem(misspelt, 400, 'invalid_request');
      await deleteOnly(first);
      expect(await statusEverywhere(client, first)).toEqual([410]);
      expect((await client.metadata(first)).json).toMatchObject({
        superseded: true,
        latestId: third.id,
      });
      expect(await leadsTo(first)).toBe(`${third.url}?from=${first.id}`);

      await deleteOnly(third, tokenOf(first));
      expect(await leadsTo(third)).toBe(`${second.url}?from=${third.id}`);
      expect((await client.metadata(first)).json.latestId).toBe(second.id);
      expect((await client.metadata(second)).json.firstId).toBe(first.id);
      expect((await client.metadata(second)).json.superseded).toBeUndefined();
      expect((await tryRevising(third, 'stale')).json.latestId).toBe(second.id);
      const fourth = await revise(second, 'four', {}, tokenOf(first));
      expect((await listed(fourth)).map(({ revision }) => revision)).toEqual([2, 4]);

      await answer(client.api('DELETE', `pastes/${first.id}?_=123`, tokenOf(first)), 204);
      expect(await statusEverywhere(client, fourth)).toEqual([410]);
      expect((await client.metadata(first)).json.superseded).toBeUndefined();
      expect((await client.metadata(first)).json.latestId).toBeUndefined();
      expectProblem(await client.remove(first), 410, 'gone');
    });

    test('that is taken down is passed over until it is restored', async () => {
      const { headers } = await newAccount();
      const [first, second, third] = await three({}, headers);
      const rule = (action, fields) =>
        answer(client.api('POST', `admin/pastes/${third.id}/${action}`, ADMIN, fields), 204);
      const rows = async () => (await answer(client.api('GET', 'pastes', headers))).items;
      await rule('takedown', { reason: 'Spam' });
      expect(await leadsTo(first)).toContain(second.url);
      expect(await rows()).toMatchObject([{ id: second.id }]);
      await rule('restore');
      expect(await leadsTo(first)).toContain(third.url);
      expect(await rows()).toMatchObject([{ id: third.id }]);
    });

    test('leads a moderator to the rest, even once it is deleted', async () => {
      const { headers } = await newAccount();
      const [first, second, third] = await three({}, headers);
      const fourth = await revise(third, 'four');
      const rule = ({ id }, action, fields) =>
        answer(client.api('POST', `admin/pastes/${id}/${action}`, ADMIN, fields), 204);
      async function states() {
        const path = `admin/pastes/${first.id}/versions`;
        return (await answer(client.api('GET', path, ADMIN))).items.map(({ paste }) => paste.state);
      }
      await deleteOnly(first);
      await rule(second, 'takedown', { reason: 'Malware' });
      await rule(first, 'takedown', { reason: 'A court order', legal: true, allVersions: true });
      expect(await states()).toEqual(['deleted', 'takedown', 'legal', 'legal']);
      expectProblem(await tryRevising(fourth, 'five'), 451, 'legal_takedown');

      await rule(third, 'restore', { allVersions: true });
      expect(await states()).toEqual(['deleted', 'takedown', 'live', 'live']);
      expect((await answer(client.api('GET', 'pastes', headers))).items).toMatchObject([
        { id: fourth.id },
      ]);
    });
  });

  describe('an account’s series', () => {
    test('has a raw link that follows the newest, which an anonymous one lacks', async () => {
      const { headers } = await newAccount();
      const first = await client.create('one', {}, headers);
      const second = await revise(first, 'two', {}, headers);
      const reply = await client.get(`${first.rawUrl}?latest`);
      expect([reply.status, reply.headers.location]).toEqual([302, second.rawUrl]);
      expect(reply.headers['cache-control']).toBe('no-store');
      const named = await client.get(`${first.rawUrl}/a%20b?latest&download`);
      expect(named.headers.location).toBe(`${second.rawUrl}/a%20b?download=`);

      const [{ id, rawUrl }] = await three();
      for (const address of [`${rawUrl}?latest`, `/${id}?latest`, `/latest/${id}`])
        expect((await client.get(address, CURL)).status).toBe(403);
    });

    domain.test(
      'is one row of its list, counts in full, and is claimed and deleted whole',
      async () => {
        const { headers } = await newAccount();
        const all = await three();
        const [first, second, third] = all;
        const pastes = [{ id: third.id, deleteToken: first.deleteToken }];
        const claim = await answer(client.api('POST', 'account/pastes/claim', headers, { pastes }));
        expect(claim).toEqual({ claimed: [third.id] });
        expect((await answer(client.api('GET', 'pastes', headers))).items).toMatchObject([
          { id: third.id, title: 'Third', revision: 3 },
        ]);
        expect((await describeAccount(headers)).storage).toMatchObject({
          pastes: 1,
          usedBytes: 11,
        });
        const exported = (await client.api('GET', 'account/export', headers)).text;
        for (const { id } of all) expect(exported).toContain(`pastes/${id}`);
        expect(exported.split(`"seriesId":"${first.id}"`)).toHaveLength(4);

        await answer(client.api('POST', 'account/pastes/delete', headers, { ids: [third.id] }));
        expect(await statusEverywhere(client, second)).toEqual([410]);
        expect((await describeAccount(headers)).storage).toMatchObject({ pastes: 0, usedBytes: 0 });
      },
    );
  });
}
