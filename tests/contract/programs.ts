// Plain text by Accept, compressed bodies, and the links that other sites' clients build.
import { randomBytes } from 'node:crypto';
import zlib from 'node:zlib';
import { describe, expect, test } from 'vitest';
import { answer } from '../support/accounts';
import { ADMIN, CURL, expectProblem, expectSentence } from '../support/client';

const PLAIN = { Accept: 'text/plain' };
const GZIP = { 'Content-Encoding': 'gzip' };
const ANONYMOUS_LIMIT = 512 * 1024;

export function programs({ server, client }) {
  describe('a program that asks for plain text', () => {
    test('gets inert bytes, and no cache gives either reply for the other', async () => {
      const markup = '<script>alert(1)</script>';
      const paste = await client.create(markup);
      for (const [round, Accept] of ['text/html,*/*;q=0.8', '*/*', 'text/*'].entries()) {
        const { text, headers } = await client.page(paste, PLAIN);
        expect(text).toBe(markup);
        expect(headers).toMatchObject({
          'content-type': 'text/plain; charset=utf-8',
          'x-content-type-options': 'nosniff',
          'content-security-policy': expect.stringContaining('sandbox'),
          'cache-control': 'no-store',
        });

        const page = await client.page(paste, { Accept });
        expect(page.text).toMatch(/^<!DOCTYPE html>/);
        expect(page.headers.vary.toLowerCase().split(/, */)).toContain('accept');
        if (server.untilPurged && round > 0)
          expect(page.headers['cache-status']).toBe('Varnish; hit');
      }
    });

    test('gets a range of lines, though a cache has the page for that query', async () => {
      const { id } = await client.create('one\ntwo\n');
      const get = async (headers) => (await client.get(`/${id}?lines=2`, headers)).text;
      for (let round = 0; round < 2; round++) {
        expect(await get({ Accept: 'text/html' })).toMatch(/^<!DOCTYPE html>/);
        expect(await get(PLAIN)).toBe('two\n');
      }
    });

    test('is held to the rules for raw links', async () => {
      const burn = await client.create('once', { burn: true });
      expectSentence(await client.page(burn, PLAIN), 403, /only once/);
      expect((await client.reveal(burn)).text).toBe('once');
      const { id } = await client.create('text');
      expect((await client.get(`/latest/${id}`, PLAIN)).status).toBe(403);
    });
  });

  test('the links of pastebin-js and haste lead to the paste', async () => {
    const { id, url, rawUrl } = await client.create('text');
    const target = async (path) =>
      new URL((await client.get(path)).headers.location, server.siteUrl).href;
    expect([await target(`/raw.php?i=${id}`), await target(`/share/${id}`)]).toEqual([rawUrl, url]);
    expect(await target(`/raw.php?i=${id}&lines=1`)).toBe(`${rawUrl}?lines=1`);
    const { text, headers } = await client.get(`/raw.php?i=${id}`, CURL);
    expect([text, headers['content-security-policy']]).toEqual([
      'text',
      expect.stringContaining('sandbox'),
    ]);
    expectSentence(await client.get('/raw.php'), 400, /^i: expected a paste's id/);
  });

  test('JSON sent as raw bytes is stored as it is, with a hint', async () => {
    const json = '{"content": "x", "burn": true}';
    const paste = await client.create(json, {}, { 'Content-Type': 'application/json' });
    expect(paste.hint).toContain('/api/v1/pastes/json');
    expect((await client.raw(paste)).text).toBe(json);
  });

  describe('a compressed body', () => {
    const post = (path, body, headers) =>
      client.send('POST', path, { ...GZIP, ...headers }, zlib.gzipSync(body));
    const textOf = async (id) => (await client.raw({ id })).text;

    test('is decoded by each way to create and to append', async () => {
      const form = 'api_option=paste&api_paste_code=text';
      const ids = [
        (await client.create(zlib.deflateSync('text'), {}, { 'Content-Encoding': 'deflate' })).id,
        (await post('/api/v1/pastes/json', '{"content": "text"}')).json.id,
        (await post('/documents', 'text')).json.key,
        (await post('/api/api_post.php', form)).text.split('/').at(-1),
      ];
      const live = (await client.send('POST', '/api/v1/streams', GZIP)).json;
      const maker = { 'X-Delete-Token': live.deleteToken };
      for (const [offset, part] of [
        [0, 'te'],
        [2, 'xt'],
      ])
        await answer(post(`/api/v1/streams/${live.id}?offset=${offset}`, part, maker));
      await answer(client.send('POST', `/api/v1/streams/${live.id}/end`, maker));
      for (const id of [...ids, live.id]) expect(await textOf(id)).toBe('text');
    });

    test('counts by its decoded size, even where that is the smaller', async () => {
      const full = 'x'.repeat(ANONYMOUS_LIMIT);
      expect((await textOf((await post('/api/v1/pastes', full)).json.id)) === full).toBe(true);
      const stored = zlib.gzipSync(full, { level: 0 });
      expect((await client.post(stored, {}, GZIP)).status).toBe(201);

      const bomb = Buffer.concat(Array(500).fill(zlib.gzipSync(full + full)));
      const nothing = Buffer.concat(Array(40_000).fill(zlib.gzipSync('')));
      const chunked = { ...GZIP, 'Transfer-Encoding': 'chunked' };
      for (const body of [zlib.gzipSync(`${full}x`), bomb, nothing]) {
        const reply = await client.post(body, {}, chunked);
        expectProblem(reply, 413, 'too_large');
        expect(reply.json.limit).toBe(ANONYMOUS_LIMIT);
      }
    });

    test('is refused if it is damaged or in another coding', async () => {
      const cut = zlib.gzipSync(randomBytes(100_000)).subarray(0, -9);
      const reply = await client.post(cut, {}, { ...ADMIN, ...GZIP });
      expectProblem(reply, 400, 'invalid_request');
      expect(reply.json.detail).toMatch(/gzip data.*cut short/);

      const other = await client.post('text', {}, { 'Content-Encoding': 'br' });
      expectProblem(other, 415, 'unsupported_encoding');
      expect(other.headers['accept-encoding']).toBe('gzip, deflate');
    });
  });
}
