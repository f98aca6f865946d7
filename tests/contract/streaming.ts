import { randomUUID } from 'node:crypto';
import { describe, expect, test } from 'vitest';
import { sha256Hex } from '@/lib/infra/crypto/digest';
import { accountsOf, answer } from '../support/accounts';
import { ADMIN, CURL, expectProblem, expectSentence, withPassword } from '../support/client';
import { streamsOf } from '../support/streams';

export function streaming({ server, client, domain }) {
  const { newAccount } = accountsOf({ server, client });
  const { start, tryStarting, append, end, follow } = streamsOf(server, client);

  describe('a live paste', () => {
    test('reaches its readers as it grows, and is then an ordinary paste', async () => {
      const stream = await start({ title: 'build.log' });
      const early = await follow(stream);
      expect(early.response.headers).toMatchObject({
        'content-type': 'text/plain; charset=utf-8',
        'cache-control': 'no-store, no-transform',
        'x-content-type-options': 'nosniff',
        'content-security-policy': expect.stringContaining('sandbox'),
      });
      expect(await answer(append(stream, 0, 'one\n'))).toEqual({ size: 4 });
      await expect.poll(early.text).toBe('one\n');

      expect(await answer(client.metadata(stream))).toMatchObject({ live: true, size: 4 });
      expectSentence(await client.raw(stream), 409, /curl -N .*\/api\/v1\/streams\//);
      expectSentence(await client.page(stream, CURL), 409, /still being written/);
      expectProblem(await client.reveal(stream), 409, 'pending');
      const page = await client.page(stream);
      expect([page.status, page.headers['cache-control']]).toEqual([200, 'no-store']);

      const late = await follow(stream, 2);
      await answer(append(stream, 4, 'two\n'));
      const sealed = await answer(end(stream));
      expect(sealed).toMatchObject({ size: 8, sha256: sha256Hex('one\ntwo\n'), syntax: 'log' });
      expect(sealed).toMatchObject({ expiresAt: stream.expiresAt });
      expect(sealed.live).toBeUndefined();
      expect(await Promise.all([early.ended, late.ended])).toEqual(['whole', 'whole']);
      expect([early.text(), late.text()]).toEqual(['one\ntwo\n', 'e\ntwo\n']);

      expect(await answer(end(stream))).toEqual(sealed);
      await expect.poll(async () => (await client.raw(stream)).text).toBe('one\ntwo\n');
      for (const offset of [0, 5, 8]) {
        const rest = await client.get(`${stream.streamUrl}?offset=${offset}`);
        expect([rest.status, rest.text]).toEqual([200, 'one\ntwo\n'.slice(offset)]);
      }
    });

    test.each([
      ['deleted', (stream) => client.remove(stream)],
      [
        'taken down',
        ({ id }) => client.api('POST', `admin/pastes/${id}/takedown`, ADMIN, { reason: 'Spam' }),
      ],
    ])('that is %s cuts its readers off, and refuses its writer', async (_, finish) => {
      const stream = await start({}, (await newAccount()).headers);
      await answer(append(stream, 0, 'one\n'));
      const reader = await follow(stream);
      await answer(finish(stream), 204);
      expect(await reader.ended).toBe('cut');
      expectProblem(await client.get(stream.streamUrl), 410, 'gone');
      expectProblem(await append(stream, 4, 'two\n'), 410, 'gone');
      expectProblem(await end(stream), 410, 'gone');
    });

    domain.test('takes a repeat, and refuses a gap, other bytes and strangers', async () => {
      const stream = await start();
      const sizeAfter = async (...given) => (await answer(append(stream, ...given))).size;
      expect(await sizeAfter(0, 'abc')).toBe(3);
      expect(await sizeAfter(0, 'ab')).toBe(3);
      expect(await sizeAfter(1, 'bcde')).toBe(5);
      expect(await sizeAfter(5, '')).toBe(5);
      for (const refused of [await append(stream, 6, 'g'), await append(stream, 4, 'xf')]) {
        expectProblem(refused, 409, 'conflict');
        expect(refused.json.size).toBe(5);
      }
      for (const offset of ['', '-1', '1e3', '5&offset=6'])
        expectProblem(await append(stream, offset, 'f'), 400, 'invalid_request');
      expectProblem(await append({ ...stream, deleteToken: 'wrong' }, 5, 'f'), 403, 'forbidden');
      expectProblem(await end({ ...stream, deleteToken: 'wrong' }), 403, 'forbidden');
      expectProblem(await client.get(`${stream.streamUrl}?offset=6`), 409, 'conflict');
      const token = { 'X-Delete-Token': stream.deleteToken };
      expectProblem(await client.post('x', { revises: stream.id }, token), 400, 'invalid_request');

      await answer(end(stream));
      expect(await sizeAfter(3, 'de')).toBe(5);
      expect((await append(stream, 5, 'f')).json).toMatchObject({ status: 409, sealed: true });
      expect((await client.reveal(stream)).text).toBe('abcde');
    });

    domain.test('is sealed with what it had by an append past its limit', async () => {
      const stream = await start();
      await answer(append(stream, 0, 'kept\n'));
      const refused = await append(stream, 5, 'x'.repeat(stream.maxBytes - 4));
      expectProblem(refused, 413, 'too_large');
      expect(refused.json).toMatchObject({ limit: stream.maxBytes, size: 5, sealed: true });
      expect((await client.reveal(stream)).text).toBe('kept\n');
    });

    domain.test('keeps its guards, and following never burns', async () => {
      for (const option of [
        { visibility: 'public' },
        { burn: true },
        { encrypted: true },
        { redact: 'all' },
      ])
        expectProblem(await tryStarting(option), 400, 'invalid_request');
      expectProblem(await tryStarting({}, {}, 'first line'), 400, 'invalid_request');

      const key = { 'Idempotency-Key': randomUUID(), ...withPassword('sésame') };
      const stream = await start({ title: 'guarded-title' }, key);
      expect(await start({ title: 'guarded-title' }, key)).toEqual(stream);
      expectProblem(
        await append(stream, 0, Buffer.from('\x01\x02\x03'.repeat(99))),
        415,
        'not_text',
      );
      await answer(append(stream, 0, 'guarded-text'));
      expect((await client.page(stream)).text).not.toMatch(/guarded-t/);
      expectProblem(await client.get(stream.streamUrl), 401, 'password_required');
      expectProblem(await client.get(stream.streamUrl, withPassword('no')), 401, 'wrong_password');
      const reader = await follow(stream, 0, withPassword('sésame'));
      await answer(end(stream));
      await reader.ended;
      expect(reader.text()).toBe('guarded-text');

      const burn = await client.create('once', { burn: 'true' });
      expectProblem(await client.get(`/api/v1/streams/${burn.id}`), 403, 'reveal_required');
      expect((await client.reveal(burn)).text).toBe('once');
    });
  });
}
