// What takes a real server. tests/services has the rest of limits, scanning and moderation.
import { gzipSync } from 'node:zlib';
import { describe, expect, test } from 'vitest';
import { sha256Hex } from '@/lib/infra/crypto/digest';
import { accountsOf, answer, newName } from '../support/accounts';
import { ADMIN, expectProblem, statusEverywhere } from '../support/client';
import { EICAR, GITHUB_TOKEN } from '../support/scan-samples';

export function moderating({ server, client, domain }) {
  const { newAccount } = accountsOf({ server, client });
  const admin = (method, path, fields) => client.api(method, `admin/${path}`, ADMIN, fields);
  /** A takedown holds its creator's next pastes, which must not be those of other tests. */
  const newCreator = async () => (await newAccount()).headers;

  describe('moderation', () => {
    test('a reported paste is taken down everywhere, and a restore brings it back', async () => {
      const paste = await client.create('text', {}, await newCreator());
      const rule = (action, fields) =>
        answer(admin('POST', `pastes/${paste.id}/${action}`, fields), 204);
      await answer(
        client.api('POST', `pastes/${paste.id}/reports`, {}, { reason: 'copyright' }),
        202,
      );
      expect((await answer(admin('GET', 'reports?limit=100'))).items).toContainEqual(
        expect.objectContaining({ pasteId: paste.id, reason: 'copyright' }),
      );
      expect(await statusEverywhere(client, paste)).toEqual([200]);

      await rule('takedown', { reason: 'A notice', legal: true });
      expect(await statusEverywhere(client, paste)).toEqual([451]);
      await rule('takedown', { reason: 'Another notice' });
      await rule('restore');
      await expect.poll(() => statusEverywhere(client, paste)).toEqual([200]);
      const { items } = await answer(admin('GET', `pastes/${paste.id}/audit`));
      expect([items[0].action, items.at(-1).action]).toEqual(['takedown', 'restore']);
    });

    test("a ban's takedowns are counted, listed page by page, and restored", async () => {
      const { username, headers } = await newAccount();
      const pastes = [await client.create('a', {}, headers), await client.create('b', {}, headers)];
      expect((await answer(admin('POST', 'bans/reach', { username }))).pastes).toBe(2);
      await answer(admin('POST', 'bans', { username, reason: 'A mistake', endPastes: true }), 204);

      const query = `takedowns?account=${username}&source=ban&reason=MISTAKE&restorable=true&limit=1`;
      const first = await answer(admin('GET', query));
      const second = await answer(admin('GET', `${query}&cursor=${first.nextCursor}`));
      const listed = [...first.items, ...second.items];
      expect(listed.map(({ pasteId }) => pasteId).sort()).toEqual(
        pastes.map(({ id }) => id).sort(),
      );

      for (const filter of [`id=${listed[0].id}`, `banRef=${listed[0].banRef}`]) {
        const { items } = await answer(admin('POST', `takedowns/restore?${filter}`));
        expect(items).toMatchObject([{ outcome: 'restored' }]);
      }
    });

    domain.test('EICAR is taken down plain, in base64, and in gzip inside base64', async () => {
      const creator = await newCreator();
      const forms = [EICAR, btoa(EICAR), gzipSync(EICAR).toString('base64')];
      const pastes = await Promise.all(forms.map((text) => client.create(text, {}, creator)));
      for (const paste of pastes) {
        await expect.poll(async () => (await client.metadata(paste)).json.reason).toBe('takedown');
      }
      for (const paste of pastes) expect(await statusEverywhere(client, paste)).toEqual([410]);
    });

    test('a credential stops a public paste, and a blocked hash stops any', async () => {
      expectProblem(
        await client.post(GITHUB_TOKEN, { visibility: 'public' }),
        422,
        'secret_detected',
      );

      // Longer than what Next's middleware would pass on.
      const texts = Array.from({ length: 1200 }, newName);
      const list = texts.map((text) => sha256Hex(text)).join('\n');
      const imported = client.send(
        'POST',
        '/api/v1/admin/blocklist/import?reason=Feed',
        ADMIN,
        list,
      );
      expect((await answer(imported)).added).toBe(1200);
      expectProblem(await client.post(texts.at(-1)), 403, 'blocked');
    });
  });
}
