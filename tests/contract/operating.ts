import { describe, expect, test } from 'vitest';
import { pasteRef } from '@/lib/infra/log/log-safety';
import { ADMIN, CURL, expectProblem, withPassword } from '../support/client';

export function operating({ server, client, domain }) {
  describe('an operator', () => {
    test('can check health on either host', async () => {
      for (const origin of [server.siteUrl, server.contentUrl]) {
        for (const path of ['/healthz', '/readyz']) {
          const { status, headers } = await client.get(origin + path);
          expect([status, headers['cache-control']]).toEqual([200, 'no-store']);
        }
      }
    });

    test.each([
      ['POST', '/api/v1/admin/jobs/sweep'],
      ['GET', '/api/v1/admin/dead-letters'],
      ['POST', '/api/v1/admin/dead-letters/any/retry'],
    ])('alone may %s %s', async (method, path) => {
      expectProblem(await client.send(method, path), 401, 'unauthenticated');
      expectProblem(
        await client.send(method, path, { Authorization: 'Bearer no' }),
        401,
        'unauthenticated',
      );
    });

    test('can rehearse a sweep, then run it', async () => {
      await client.runJob('sweep');
      await client.remove(await client.create('text'));
      expectProblem(await client.runJob('sweep?dryrun=true'), 400, 'invalid_request');
      expect((await client.runJob('sweep?dryRun=true')).json).toMatchObject({ due: 1, erased: 0 });
      expect((await client.runJob('sweep')).json).toMatchObject({ due: 1, erased: 1, failed: 0 });
    });

    domain.test('can sweep without rests', async () => {
      await client.runJob('sweep');
      await client.remove(await client.create('text'));
      expectProblem(await client.runJob('sweep?unpaced=fast'), 400, 'invalid_request');
      expect((await client.runJob('sweep?unpaced=true')).json).toMatchObject({ erased: 1 });
    });

    domain.test('can look for orphans and dead letters', async () => {
      const bodies = (await client.countBodies()) + 1;
      await client.create('text');
      expect((await client.runJob('orphans')).json).toEqual({
        bodies,
        orphans: 0,
        erased: 0,
        halted: null,
      });
      expect((await client.get('/api/v1/admin/dead-letters', ADMIN)).json).toEqual({
        items: [],
        nextCursor: null,
      });
      expectProblem(await client.runJob('nonesuch'), 404, 'not_found');
    });

    test('finds no text, title, password, token or id in the log', async () => {
      const key = 'a-key-that-must-not-be-logged';
      const password = withPassword('a-password-not-to-log');
      const paste = await client.create(
        'text-not-to-log',
        { title: 'title-not-to-log' },
        { ...password, 'Idempotency-Key': key },
      );
      const { url } = (await client.rawLink(paste, password)).json;
      await client.get(url);
      await client.page(paste);
      await client.page(paste, CURL);
      await client.reveal(paste, withPassword('a-wrong-guess-not-to-log'));
      await client.remove(paste);

      const last = await client.create('text-not-to-log');
      await expect.poll(server.output).toContain(pasteRef(last.id));
      const secrets = [
        paste.id,
        paste.deleteToken,
        url.split('/').at(-1),
        key,
        'not-to-log',
        ADMIN.Authorization.slice(7),
      ];
      expect(secrets.filter((secret) => server.output().includes(secret))).toEqual([]);
    });
  });

  describe('a call that the API does not have', () => {
    test('is a problem too', async () => {
      expectProblem(await client.get('/api/v2/pastes'), 404, 'not_found');
      const reply = await client.send('PUT', '/api/v1/pastes/Missing1');
      expectProblem(reply, 405, 'method_not_allowed');
      expect(reply.headers.allow).toBe('GET, HEAD, DELETE');
    });

    test('is not redirected for a trailing slash', async () => {
      expect((await client.send('POST', '/api/v1/pastes/', {}, 'text')).status).toBe(201);
    });
  });
}
