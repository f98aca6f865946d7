import { randomUUID } from 'node:crypto';
import { describe, expect, test } from 'vitest';
import { ADMIN, expectProblem, times, withPassword } from '../support/client';

export function retrying({ client, domain }) {
  const newKey = () => ({ 'Idempotency-Key': randomUUID() });

  describe('a create with an idempotency key', () => {
    test('replays the same reply, quoted or not, and its delete token works', async () => {
      const key = randomUUID();
      const first = await client.create('once', 'expires=1d&title=a', { 'Idempotency-Key': key });
      const again = await client.create('once', 'title=a&expires=1D', {
        'Idempotency-Key': `"${key}"`,
      });
      expect(again).toEqual(first);
      expect((await client.remove(again)).status).toBe(204);
    });

    domain.test('does not bring back a paste that has since been deleted', async () => {
      const key = newKey();
      const first = await client.create('once', {}, key);
      await client.remove(first);
      expect(await client.create('once', {}, key)).toEqual(first);
      await client.untilPurged(first);
      expect((await client.raw(first)).status).toBe(410);
    });

    domain.test('is refused when the body, an option or the password differs', async () => {
      const key = newKey();
      const locked = { ...key, ...withPassword('one') };
      const first = await client.create('once', {}, locked);
      for (const request of [
        ['twice', {}, locked],
        ['once', { expires: 'never' }, locked],
        ['once', {}, { ...key, ...withPassword('two') }],
        ['once', {}, key],
      ]) {
        expectProblem(await client.post(...request), 422, 'idempotency_mismatch');
      }
      expect(await client.create('once', {}, locked)).toEqual(first);
    });

    domain.test('sent many times at once makes one paste', async () => {
      const headers = { ...newKey(), ...withPassword('slow to hash') };
      const replies = await times(20, () => client.post('once', {}, headers));

      const made = replies.filter(({ status }) => status === 201);
      expect(new Set(made.map(({ text }) => text)).size).toBe(1);
      for (const reply of replies.filter(({ status }) => status !== 201)) {
        expectProblem(reply, 409, 'pending');
        expect(reply.headers['retry-after']).toBe('1');
      }
    });

    domain.test('leaves the key free when it is refused', async () => {
      const key = newKey();
      expect((await client.post('', {}, key)).status).toBe(400);
      expect((await client.post('text', {}, key)).status).toBe(201);
    });

    domain.test('does not share keys between callers', async () => {
      const key = newKey();
      const theirs = await client.create('once', {}, { ...key, ...ADMIN });
      expect((await client.create('once', {}, key)).id).not.toBe(theirs.id);
    });

    domain.test.each([15, 256])('is refused with a key of %i characters', async (length) => {
      const reply = await client.post('text', {}, { 'Idempotency-Key': 'k'.repeat(length) });
      expectProblem(reply, 400, 'invalid_request');
      expect(reply.json.detail).toMatch(/Idempotency-Key.*16 to 255/);
    });
  });
}
