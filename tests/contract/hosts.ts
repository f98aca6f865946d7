import { once } from 'node:events';
import http from 'node:http';
import { describe, expect, onTestFinished, test } from 'vitest';
import { clientOf, expectProblem } from '../support/client';

export function hosts({ server, client, start }) {
  async function startWith(env) {
    const started = await start(env);
    onTestFinished(started.stop);
    return { started, client: clientOf(started) };
  }

  const redirectOf = ({ status, headers }) => [status, headers.location, headers['cache-control']];

  test.each(['/robots.txt', '/icon.svg'])(
    '%s is on both hosts, and no request for it fails',
    async (path) => {
      const { status, text } = await client.get(path);
      expect([status, text]).toEqual([200, expect.stringMatching(/Disallow|<svg/)]);
      expect((await client.get(server.contentUrl + path)).text).toBe(text);
      expect((await client.send('POST', path)).status).toBe(405);
      for (const headers of [{ 'If-Match': '"another"' }, { Range: 'bytes=9999-' }])
        expect((await client.get(path, headers)).status).toBeLessThan(500);
    },
  );

  test('a router state that Next cannot parse is no fault', async () => {
    const headers = { RSC: '1', 'Next-Router-State-Tree': 'x' };
    const first = await client.get('/signin', headers);
    // Next redirects to the query that matches the headers.
    expect((await client.get(first.headers.location ?? '/signin', headers)).status).toBe(200);
  });

  test('OPTIONS * is answered', async () => {
    const target = { host: '127.0.0.1', port: server.port, agent: false };
    const request = http.request({ ...target, method: 'OPTIONS', path: '*' }).end();
    const [{ statusCode }] = await once(request, 'response');
    request.destroy();
    expect(statusCode).toBeLessThan(500);
  });

  describe('with no address set', () => {
    test('each host sends on what is the other’s', async () => {
      const { id, url, rawUrl } = await client.create('text');
      expect(redirectOf(await client.get(`/raw/${id}?download=1`))).toEqual([
        302,
        `${rawUrl}?download=1`,
        'no-store',
      ]);
      expect(redirectOf(await client.get(`${server.contentUrl}/${id}`))).toEqual([
        302,
        url,
        'no-store',
      ]);
      expect(redirectOf(await client.get(`${server.contentUrl}/`))).toEqual([
        302,
        `${server.siteUrl}/`,
        'no-store',
      ]);
    });

    test('the API answers on any host, and links never follow the Host header', async () => {
      // A site behind a CDN always has its addresses set.
      const local = server.behindCdn ? (await startWith({})).started : server;
      for (const origin of [local.contentUrl, 'http://other.test']) {
        const { json } = await clientOf(local).send('POST', `${origin}/api/v1/pastes`, {}, 'text');
        expect(json.url).toBe(`${local.siteUrl}/${json.id}`);
      }
    });
  });

  test('with both addresses set, the content host serves bytes and nothing else', async () => {
    const { client } = await startWith({
      APP_URL: 'https://paste.test',
      CONTENT_URL: 'https://raw.test/',
    });
    const { id, url, rawUrl } = await client.create('text');
    expect([url, rawUrl]).toEqual([`https://paste.test/${id}`, `https://raw.test/raw/${id}`]);

    expect((await client.get(rawUrl, { Host: 'RAW.test:443' })).text).toBe('text');
    expect((await client.get(`/raw/${id}`)).headers.location).toBe(rawUrl);
    expect((await client.get(`https://raw.test/${id}`)).headers.location).toBe(url);
    expectProblem(
      await client.send('POST', 'https://raw.test/api/v1/pastes', {}, 'text'),
      404,
      'not_found',
    );
    expectProblem(await client.get(`https://raw.test/api/v1/pastes/${id}`), 404, 'not_found');
  });

  test('with only APP_URL set, one host serves both, within the site’s longest expiry', async () => {
    const { started, client } = await startWith({
      APP_URL: 'https://paste.test',
      MAX_EXPIRY: '1h',
    });
    const paste = await client.create('text');
    expect(paste.rawUrl).toBe(`https://paste.test/raw/${paste.id}`);
    expect((await client.get(paste.rawUrl)).headers['content-security-policy']).toContain(
      'sandbox',
    );
    expect((await client.page(paste)).status).toBe(200);
    await expect.poll(started.output).toContain('CONTENT_URL');

    expect(Date.parse(paste.expiresAt)).toBeLessThanOrEqual(Date.now() + 3_600_000);
    for (const expires of ['61m', 'never']) {
      const reply = await client.post('text', { expires });
      expectProblem(reply, 400, 'invalid_request');
      expect(reply.json.detail).toContain('1h at most');
    }
  });
}
