import hastebinGen from 'hastebin-gen';
import { describe, expect, test } from 'vitest';
import { CURL, withPassword } from '../support/client';
import { ACCOUNT_LIMIT, ANONYMOUS_LIMIT, AWKWARD, idIn, multipart, MULTIPART } from './site';

export function hastebin({ server, client, bytesAt, newAccount }) {
  const post = (body, headers = {}, at = '/documents') => client.send('POST', at, headers, body);
  const documentOf = ({ id }) => client.get(`/documents/${id}`);

  function expectMessage(reply, status, pattern) {
    expect([reply.status, reply.json]).toEqual([
      status,
      { message: expect.stringMatching(pattern) },
    ]);
  }

  describe('hastebin', () => {
    test('hastebin-gen makes a link that opens', async () => {
      const text = 'const a = "日本😀";\r\n';
      const link = await hastebinGen(text, { url: server.siteUrl, extension: 'js' });
      expect(String(await bytesAt(link))).toBe(text);
      expect((await client.get(link)).status).toBe(200);
      expect((await client.get(`/raw/${idIn(link).id}.min.js`, CURL)).text).toBe(text);
    });

    test.each(Object.entries(AWKWARD))('keeps %s, raw or in a form', async (_name, bytes) => {
      for (const reply of [
        await post(bytes),
        await post(multipart({ data: bytes }), MULTIPART, '/documents/'),
      ]) {
        expect([reply.status, reply.json]).toEqual([200, { key: expect.any(String) }]);
        expect((await client.raw({ id: reply.json.key })).bytes).toEqual(bytes);
      }
    });

    test('gives a document as text, whatever its encoding and length', async () => {
      const { headers } = await newAccount();
      const long = '日本😀"\\\n'.repeat(30_000);
      const utf32 = Buffer.from(Uint32Array.from('\ufeff' + long, (c) => c.codePointAt(0)).buffer);
      for (const [bytes, data] of [
        [AWKWARD['UTF-8 with a BOM'], '\ufeff日本😀\n'],
        [AWKWARD['Windows-1252'], 'café crème, € 5\n'],
        [Buffer.from(long), long],
        [Buffer.from(`\ufeff${long}`, 'utf16le'), long],
        [utf32, long],
      ]) {
        const { id } = await client.create(bytes, {}, headers);
        expect((await documentOf({ id: `${id}.tar.js` })).json).toEqual({ data, key: id });
        const head = await client.send('HEAD', `/documents/${id}`);
        expect([head.status, head.text]).toEqual([200, '']);
      }
    });

    test('refuses with a message', async () => {
      expectMessage(await post('x'.repeat(ANONYMOUS_LIMIT + 1)), 400, /limit of 64 KiB/);
      expectMessage(await post('x'.repeat(ACCOUNT_LIMIT), MULTIPART), 400, /limit of 64 KiB/);
      expectMessage(await post(''), 400, /empty/);
      expectMessage(await post(multipart({ text: 'a' }), MULTIPART), 400, /^data: /);
      expectMessage(await client.get('/documents'), 405, /POST/);
      expectMessage(await documentOf({ id: 'nothing' }), 404, /no paste/);

      const { json, headers } = await post('text');
      await client.remove({ id: json.key, deleteToken: headers['x-delete-token'] });
      expectMessage(await documentOf({ id: json.key }), 404, /deleted/);
    });

    test('opens no guarded paste, and burns none', async () => {
      const { headers } = await newAccount();
      const burn = await client.create('text', { burn: true });
      expectMessage(await documentOf(burn), 403, /only once/);
      expect((await client.reveal(burn)).text).toBe('text');

      const locked = await client.create('text', {}, withPassword('sesame'));
      expectMessage(await documentOf(locked), 401, /password/);
      const own = await client.create('text', { visibility: 'private' }, headers);
      expectMessage(await documentOf(own), 403, /private/);
      const binary = await client.create(Buffer.alloc(999, 1), {}, headers);
      expectMessage(await documentOf(binary), 415, /not text/);
    });
  });
}
