import { setTimeout as sleep } from 'node:timers/promises';
import { describe, expect, test } from 'vitest';
import { expectProblem, statusEverywhere } from '../support/client';

export function ending({ client, domain }) {
  async function expectSweepToErase() {
    const before = await client.countBodies();
    const { erased, failed } = (await client.runJob('sweep')).json;
    expect([erased > 0, failed]).toEqual([true, 0]);
    expect(await client.countBodies()).toBe(before - erased);
  }

  describe('deleting a paste', () => {
    domain.test('needs its own token', async () => {
      const [paste, other] = [await client.create('text'), await client.create('text')];
      expectProblem(await client.remove({ id: paste.id }), 403, 'forbidden');
      expectProblem(await client.remove({ ...other, id: paste.id }), 403, 'forbidden');
      expect(await statusEverywhere(client, paste)).toEqual([200]);
    });

    test('ends it everywhere at once, however warm it was, and the sweep erases it', async () => {
      const paste = await client.create('deleted text');
      const { etag } = (await client.raw(paste)).headers;
      expect(await statusEverywhere(client, paste)).toEqual([200]);

      expect((await client.remove(paste)).status).toBe(204);
      expect(await statusEverywhere(client, paste)).toEqual([410]);
      expect((await client.raw(paste, { 'If-None-Match': etag })).status).toBe(410);
      const page = await client.page(paste);
      expect(page.headers['cache-control']).toBe('no-store');
      expect(page.text).not.toContain('deleted text');
      expectProblem(await client.remove(paste), 410, 'gone');

      await expectSweepToErase();
      expect(await statusEverywhere(client, paste)).toEqual([410]);
    });
  });

  domain.describe('an expiring paste', () => {
    test('is 410 from its last moment, from every cache, and still after it is swept', async () => {
      // Long enough that its page is cacheable at first.
      const paste = await client.create('expiring text', { expires: '8s' });
      const end = Date.parse(paste.expiresAt);

      while (Date.now() < end) {
        const statuses = await statusEverywhere(client, paste);
        // A reply that arrived after the end may rightly be either.
        if (Date.now() < end) expect(statuses).toEqual([200]);
        await sleep(Math.min(1000, Math.max(0, end - Date.now())));
      }
      expect(await statusEverywhere(client, paste)).toEqual([410]);

      await expectSweepToErase();
      expect(await statusEverywhere(client, paste)).toEqual([410]);
      expect((await client.metadata(paste)).json.reason).toBe('expired');
    });
  });
}
