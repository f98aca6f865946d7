import { createHash, randomBytes } from 'node:crypto';
import { beforeAll, describe, expect, test } from 'vitest';
import { accountsOf, answer, putFile } from '../support/accounts';
import { expectProblem, statusEverywhere, times, withPassword } from '../support/client';

const latin1 = (text) => Buffer.from(text, 'latin1');
const SVG = '<svg xmlns="http://www.w3.org/2000/svg" onload="alert(1)"/>';

export function files({ server, client, domain }) {
  const { newAccount, reserve, complete, upload } = accountsOf({ server, client });

  describe('a file', () => {
    let headers;
    beforeAll(async () => ({ headers } = await newAccount()));

    test('is 409 until it is reserved, put and completed, and then exact', async () => {
      const bytes = randomBytes(1_500_000);
      const file = await reserve(headers, { size: bytes.length, title: 'a.bin', expires: '1d' });
      expect(Object.keys(file).sort()).toEqual(['deleteToken', 'id', 'rawUrl', 'uploadUrl', 'url']);
      expectProblem(await complete(headers, file), 409, 'pending');
      expect(await putFile(file, bytes)).toBe(200);
      expect(await statusEverywhere(client, file)).toEqual([409]);
      expect((await client.raw(file)).headers).toMatchObject({
        'retry-after': '1',
        'cache-control': 'no-store',
      });

      const [first, ...rivals] = await times(3, () => answer(complete(headers, file)));
      expect(rivals).toEqual([first, first]);
      expect(first).toMatchObject({
        size: bytes.length,
        sha256: createHash('sha256').update(bytes).digest('hex'),
        charset: null,
      });
      expect(Date.parse(first.expiresAt) - Date.parse(first.createdAt)).toBe(86_400_000);
      expect(await statusEverywhere(client, file)).toEqual([200]);

      const reply = await client.raw(file, { 'Accept-Encoding': 'gzip' });
      expect(reply.bytes.equals(bytes)).toBe(true);
      expect(reply.headers).toMatchObject({
        'content-type': 'application/octet-stream',
        'content-disposition': 'attachment; filename="a.bin"',
      });
      await client.remove(file);
      expect(await statusEverywhere(client, file)).toEqual([410]);
    });

    domain.test.each([
      [{ size: 100 * 2 ** 20 + 1 }, 413, 'too_large'],
      [{ size: 0 }, 400, 'empty_paste'],
      [{ size: 1.5 }, 400, 'invalid_request'],
      [{}, 400, 'invalid_request'],
      [{ size: 1, burn: true }, 400, 'invalid_request'],
      [{ size: 1, encrypted: true }, 400, 'invalid_request'],
      [{ size: 1, password: 'in the body' }, 400, 'invalid_request'],
      [{ size: 1, title: 'a\nb' }, 400, 'invalid_request'],
    ])('cannot be reserved as %j', async (fields, status, code) => {
      expectProblem(await client.api('POST', 'uploads', headers, fields), status, code);
    });

    test('of the wrong size, or sent to an altered address, is refused and can be sent again', async () => {
      const file = await reserve(headers, { size: 5 });
      for (const body of ['four', 'sixsix'])
        expect([400, 403]).toContain(await putFile(file, body));
      const { id } = await reserve(headers, { size: 5 });
      expect(await putFile({ uploadUrl: file.uploadUrl.replace(file.id, id) }, 'exact')).toBe(403);
      expectProblem(await complete(headers, file), 409, 'pending');

      for (const body of ['first', 'exact']) expect(await putFile(file, body)).toBe(200);
      await answer(complete(headers, file));
      expect((await client.raw(file)).text).toBe('exact');
    });

    domain.test(
      'never changes once complete, whatever is put later or at the same time',
      async () => {
        const file = await reserve(headers, { size: 5 });
        await putFile(file, 'first');
        const [{ sha256 }] = await Promise.all([
          answer(complete(headers, file)),
          putFile(file, 'rival'),
        ]);

        // A bucket takes this PUT, and the server's own address refuses it.
        await putFile(file, 'later');
        expect((await answer(complete(headers, file))).sha256).toBe(sha256);
        const { text } = await client.reveal(file);
        expect(['first', 'rival']).toContain(text);
        expect(createHash('sha256').update(text).digest('hex')).toBe(sha256);
      },
    );

    test('of text has a language and a page, though its sample ends inside a character', async () => {
      const file = await upload(headers, `# ${'日本語\n'.repeat(200_000)}`, { title: 'a.py' });
      expect(file).toMatchObject({ charset: 'utf-8', syntax: 'python' });
      expect((await client.page(file)).text).toContain('日本語');
    });

    test('can be private and have a password, and is resumed through its signed link', async () => {
      const both = { ...headers, ...withPassword('pw') };
      const file = await upload(both, '0123456789', { visibility: 'private' });
      expect((await client.raw(file)).status).toBe(403);
      expectProblem(await client.rawLink(file, headers), 401, 'password_required');
      const reply = await client.get((await answer(client.rawLink(file, both))).url, {
        Range: 'bytes=7-',
      });
      expect([reply.status, reply.text, reply.headers['cache-control']]).toEqual([
        206,
        '789',
        'no-store',
      ]);
    });

    describe.each([
      ['uploaded', (bytes, options) => upload(headers, bytes, options)],
      ['pasted', (bytes, options) => client.create(bytes, options, headers)],
    ])('that was %s', (_name, make) => {
      test('is served in ranges', async () => {
        const bytes = randomBytes(200_000);
        const file = await make(bytes);
        const { etag } = (await client.raw(file, { Range: 'bytes=0-9' })).headers;
        for (const [range, start, end] of [
          ['0-0', 0, 0],
          ['65530-131080', 65_530, 131_080],
          ['199990-', 199_990, 199_999],
          ['199990-999999', 199_990, 199_999],
          ['-10', 199_990, 199_999],
        ]) {
          const reply = await client.raw(file, { Range: `bytes=${range}`, 'If-Range': etag });
          expect([reply.status, reply.headers['content-range']]).toEqual([
            206,
            `bytes ${start}-${end}/200000`,
          ]);
          expect(reply.wire.equals(bytes.subarray(start, end + 1))).toBe(true);
          expect(reply.headers['content-security-policy']).toContain('sandbox');
        }

        const beyond = await client.raw(file, { Range: 'bytes=200000-' });
        expect([beyond.status, beyond.headers['content-range']]).toEqual([416, 'bytes */200000']);
        const changed = await client.raw(file, { Range: 'bytes=0-0', 'If-Range': '"another"' });
        expect([changed.status, changed.bytes.length]).toEqual([200, 200_000]);
      });

      test.each([
        ['\x89PNG\r\n\x1a\n\0\0\0\rIHDR', 'a.txt', 'image/png'],
        ['\xff\xd8\xff\xe0\0\x10JFIF\0', 'a.txt', 'image/jpeg'],
        ['GIF89a\x01\0\x01\0<script>alert(1)</script>', 'a.html', 'image/gif'],
        ['RIFF\x24\0\0\0WEBPVP8 ', 'a.txt', 'image/webp'],
        ['GIF89a is a format', 'a.gif', 'text/plain; charset=utf-8'],
        [SVG, 'a.svg', 'text/plain; charset=utf-8'],
        ['<!doctype html><script>alert(1)</script>', 'a.png', 'text/plain; charset=utf-8'],
        [SVG + '\0\x01\x02'.repeat(500), 'a.svg', 'application/octet-stream'],
      ])(
        'is typed by its bytes and not its name, and cannot run (%#)',
        async (body, title, type) => {
          const file = await make(latin1(body), { title });
          const { imageType } = await answer(client.metadata(file));
          expect(imageType).toBe(type.startsWith('image/') ? type : null);
          expect((await client.raw(file)).headers).toMatchObject({
            'content-type': type,
            'x-content-type-options': 'nosniff',
            'content-security-policy': expect.stringContaining('sandbox'),
          });
          const page = await client.page(file);
          expect(page.status).toBe(200);
          expect(page.text).not.toMatch(/<script>alert|onload="alert/);
        },
      );
    });
  });
}
