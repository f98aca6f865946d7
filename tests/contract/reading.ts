import { describe, expect, test } from 'vitest';
import { CURL, expectProblem, expectSentence } from '../support/client';

export function reading({ server, client }) {
  /** The shipped Varnish rules keep the tag and `s-maxage` to themselves. */
  const cacheable = ({ id }, browserSeconds) =>
    server.behindCdn
      ? {
          'cache-control': `public, max-age=${browserSeconds}`,
          'cache-status': expect.stringMatching(/stored|hit/),
        }
      : { 'cache-control': 'public, max-age=60, s-maxage=60', 'surrogate-key': `paste-${id}` };

  describe('the raw link', () => {
    test('is inert, cacheable, tagged, and sets no cookie', async () => {
      const paste = await client.create('<svg onload="alert(1)"/>', { title: 'a.svg' });
      const { headers } = await client.raw(paste, { Cookie: 'a=b', Authorization: 'Bearer wrong' });
      expect(headers).toMatchObject({
        'content-type': 'text/plain; charset=utf-8',
        'x-content-type-options': 'nosniff',
        'content-security-policy': expect.stringContaining('sandbox'),
        ...cacheable(paste, 300),
        'x-robots-tag': 'noindex',
        vary: expect.stringContaining('Accept-Encoding'),
      });
      expect(headers['set-cookie']).toBeUndefined();
    });

    test('may be indexed only when the paste is public', async () => {
      const paste = await client.create('text', { visibility: 'public' });
      expect((await client.raw(paste)).headers['x-robots-tag']).toBeUndefined();
      expect((await client.page(paste)).headers['x-robots-tag']).toBeUndefined();
    });

    test('is never cached up to the paste’s end, and nor is its page', async () => {
      const paste = await client.create('text', { expires: '60s' });
      for (const { headers } of [await client.raw(paste), await client.page(paste)]) {
        const [, browser, shared = browser] = /^public, max-age=(\d+)(?:, s-maxage=(\d+))?$/.exec(
          headers['cache-control'],
        );
        expect(Math.max(browser, shared)).toBeLessThanOrEqual(55);
      }
      const brief = await client.create('text', { expires: '5s' });
      expect((await client.raw(brief)).headers['cache-control']).toBe('no-store');
      expect((await client.page(brief)).headers['cache-control']).toBe('no-store');
    });

    test('is not compressed for a client that refuses gzip', async () => {
      const body = 'compressible '.repeat(1000);
      const reply = await client.raw(await client.create(body), { 'Accept-Encoding': 'gzip;q=0' });
      expect(reply.wire.toString()).toBe(body);
    });

    test('answers 304 to its own ETag in either encoding', async () => {
      const paste = await client.create('text');
      const { etag } = (await client.raw(paste, { 'Accept-Encoding': 'gzip' })).headers;
      const reply = await client.raw(paste, { 'If-None-Match': `"other", ${etag}` });
      expect([reply.status, reply.text]).toEqual([304, '']);
      expect(reply.headers['cache-control']).toMatch(/^public/);
      expect(
        (await client.raw(await client.create('else'), { 'If-None-Match': etag })).status,
      ).toBe(200);
    });

    test.each([10, 400_000])('answers HEAD for %i bytes without them', async (size) => {
      const paste = await client.create('x'.repeat(size));
      const reply = await client.send('HEAD', paste.rawUrl);
      expect([reply.status, reply.text]).toEqual([200, '']);
      expect(reply.headers.etag).toBe((await client.raw(paste)).headers.etag);
    });

    test.each([
      ['notes.md', 'attachment; filename="notes.md"'],
      ['日本.txt', `attachment; filename="__.txt"; filename*=UTF-8''%E6%97%A5%E6%9C%AC.txt`],
      ['../../a"; x=1', 'attachment; filename=".._.._a\\"; x=1.txt"'],
      ['a\u202etxt.exe', 'attachment; filename="a_txt.exe"'],
    ])('downloads under the title %s', async (title, disposition) => {
      const { rawUrl } = await client.create('text', { title });
      expect((await client.get(`${rawUrl}?download`)).headers['content-disposition']).toBe(
        disposition,
      );
      expect((await client.get(rawUrl)).headers['content-disposition']).toBeUndefined();
    });

    test('downloads under the id when there is no title', async () => {
      const { id, rawUrl } = await client.create('text');
      const { headers } = await client.get(`${rawUrl}?download`);
      expect(headers['content-disposition']).toBe(`attachment; filename="${id}.txt"`);
    });

    test('takes an extension or a trailing slash without a redirect', async () => {
      const { rawUrl } = await client.create('text');
      expect((await client.get(`${rawUrl}.py`)).text).toBe('text');
      expect((await client.get(`${rawUrl}/`)).text).toBe('text');
    });
  });

  describe('the page', () => {
    test('holds the first lines under a strict policy', async () => {
      const paste = await client.create('first line of the paste\n');
      for (const address of [paste.url, `${paste.url}.py`, `${paste.url}?utm_source=x`]) {
        const { status, headers, text } = await client.get(address);
        expect(status).toBe(200);
        expect(text).toContain('first line of the paste');
        expect(headers).toMatchObject({
          'content-type': 'text/html; charset=utf-8',
          ...cacheable(paste, 60),
          'referrer-policy': 'same-origin',
          'x-robots-tag': 'noindex',
        });
        expect(headers['set-cookie']).toBeUndefined();

        const policy = headers['content-security-policy'];
        const [, nonce] = /script-src 'nonce-([^']+)'/.exec(policy);
        expect(policy).not.toMatch(/unsafe-/);
        expect(text.match(/<script[^>]*>/g).filter((tag) => !tag.includes(nonce))).toEqual([]);
      }
    });

    test('shares no nonce with another paste, and takes none from the visitor', async () => {
      const forged = {
        'Content-Security-Policy': "script-src 'nonce-Zm9yZ2Vk'",
        'X-Pastewell-Nonce': 'Zm9yZ2Vk',
      };
      const one = await client.page(await client.create('one'), forged);
      const two = await client.page(await client.create('two'));
      expect(one.headers['content-security-policy']).not.toBe(
        two.headers['content-security-policy'],
      );
      expect(one.text).not.toContain('Zm9yZ2Vk');
    });

    test('is cut off from its opener, unless the link alone shows its text', async () => {
      const policyOf = async (asked) => (await asked).headers['cross-origin-opener-policy'];
      expect(await policyOf(client.page(await client.create('text')))).toBeUndefined();
      for (const path of ['/', '/signin', '/MissingMissing16']) {
        expect(await policyOf(client.get(path))).toBe('same-origin');
      }
    });

    test('names scripts and style sheets that are the same gzipped, and kept for a year', async () => {
      const { text } = await client.page(await client.create('text'));
      const gzip = { 'Accept-Encoding': 'gzip' };
      for (const [ending, type] of [
        ['js', /javascript/],
        ['css', /^text\/css/],
      ]) {
        const [path] = text.match(new RegExp(`/_next/static/chunks/[^"]+\\.${ending}`));
        const [plain, packed] = [await client.get(path), await client.get(path, gzip)];
        expect(packed.bytes.equals(plain.wire)).toBe(true);
        expect(packed.headers).toMatchObject({
          'content-type': expect.stringMatching(type),
          'content-encoding': 'gzip',
          'cache-control': expect.stringContaining('max-age=31536000'),
          vary: expect.stringMatching(/accept-encoding/i),
        });
      }
      const missing = await client.get('/_next/static/chunks/missing.js', gzip);
      expect(missing.status).toBe(404);
      expect(missing.headers['cache-control']).toMatch(/no-store/);
    });

    test('is never mixed up with its RSC payload', async () => {
      const paste = await client.create('text');
      await client.page(paste);
      const payload = await client.page(paste, { RSC: '1' });
      expect(payload.headers['cache-control']).toMatch(/no-store/);
      expect((await client.page(paste)).text).toMatch(/^<!DOCTYPE html>/);
    });

    test.each([
      'curl/8.5.0',
      'Wget/1.21.3',
      'HTTPie/3.2.2',
      'Mozilla/5.0 (Windows NT; Windows NT 10.0; en-US) WindowsPowerShell/5.1.19041.1',
      'Mozilla/5.0 (Linux; Ubuntu) PowerShell/7.4.1',
    ])('is the bytes themselves for %s', async (agent) => {
      const { id } = await client.create('just this');
      for (const path of [`/${id}`, `/${id}.txt`, `/raw/${id}`]) {
        const { status, text, headers } = await client.get(path, { 'User-Agent': agent });
        expect([status, text, headers['cache-control']]).toEqual([200, 'just this', 'no-store']);
        expect(headers['content-security-policy']).toContain('sandbox');
        expect(headers['surrogate-key']).toBeUndefined();
      }
    });
  });

  describe('a paste that never existed', () => {
    test.each(['Missing1', 'MissingMissing16', 'short', 'x'.repeat(300)])(
      'is 404 (%#)',
      async (id) => {
        expectSentence(await client.raw({ id }), 404, /no paste/);
        expectSentence(await client.page({ id }, CURL), 404, /no paste/);
        for (const call of [client.metadata, client.reveal, client.rawLink, client.remove]) {
          expectProblem(await call({ id }), 404, 'not_found');
        }
        const page = await client.page({ id });
        expect([page.status, page.headers['cache-control']]).toEqual([404, 'no-store']);
      },
    );

    test.each(['%00', '%ff', '%', '..%2f..%2fauth-secret'])('is 404 as %s', async (id) => {
      expectSentence(await client.raw({ id }), 404, /Check that the whole link/);
      expectProblem(await client.metadata({ id }), 404, 'not_found');
      expect((await client.page({ id })).status).toBe(404);
    });
  });
}
